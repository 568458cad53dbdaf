from django.urls import URLPattern, URLResolver, include, path

from festivals.views import new

_routes: list[URLPattern | URLResolver] = [
    *new.urlpatterns,
    path("<slug:slug>/", include("festivals.views.public.urls")),
    path("<slug:slug>/manage/", include("festivals.views.desk.urls")),
]
urlpatterns = [path("e/", include((_routes, "event")))]
