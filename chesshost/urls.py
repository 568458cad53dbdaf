from django.urls import include, path

from chesshost import views

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("", include("tournaments.urls")),
]
handler400 = views.bad_request
