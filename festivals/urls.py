from django.urls import include, path

_routes = [
    path("<slug:slug>/", include("festivals.views.public.urls")),
    path("<slug:slug>/manage/", include("festivals.views.desk.urls")),
]
urlpatterns = [path("e/", include((_routes, "event")))]
