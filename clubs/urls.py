from django.urls import URLPattern, URLResolver, include, path

from clubs.views import joining, new

_routes: list[URLPattern | URLResolver] = [
    *new.urlpatterns,
    path("<slug:slug>/", include("clubs.views.public.urls")),
    path("<slug:slug>/manage/", include("clubs.views.desk.urls")),
]
urlpatterns = [path("c/", include((_routes, "club"))), *joining.urlpatterns]
