from django.urls import include, path

urlpatterns = [
    path("t/<slug:slug>/", include("tournaments.views.public.urls")),
    path("t/<slug:slug>/manage/", include("tournaments.views.desk.urls")),
    path("tools/", include("tournaments.tools.urls")),
]
