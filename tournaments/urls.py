from django.urls import include, path

urlpatterns = [
    path("t/<slug:slug>/", include("tournaments.views.public.urls")),
    path("t/<slug:slug>/manage/", include("tournaments.views.desk.urls")),
    path("t/<slug:slug>/manage/full-names/", include("tournaments.views.full_names")),
    path("tools/", include("tournaments.tools.urls")),
]
