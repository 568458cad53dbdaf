from django.urls import include, path

from chesshost.views import home, imports, manual, phones, rating_lists, status, yours

urlpatterns = [
    path("healthz", status.healthz, name="healthz"),
    *home.urlpatterns,
    *yours.urlpatterns,
    *imports.urlpatterns,
    *manual.urlpatterns,
    *phones.urlpatterns,
    *rating_lists.urlpatterns,
    path("", include("clubs.urls")),
    path("", include("festivals.urls")),
    path("", include("tournaments.urls")),
]
handler400 = status.bad_request
