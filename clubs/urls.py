from django.urls import URLPattern, URLResolver, include, path

_routes: list[URLPattern | URLResolver] = [
    path("<slug:slug>/", include("clubs.views.public.urls")),
    path("<slug:slug>/manage/", include("clubs.views.desk.urls")),
]
urlpatterns = [path("c/", include((_routes, "club")))]
