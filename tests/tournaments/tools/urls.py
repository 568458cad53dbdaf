from django.urls import include, path

urlpatterns = [path("tools/", include("tournaments.tools.urls"))]
