from tournaments.views.public import downloads, hall, paper, prizes, report, screen, sign_up

urlpatterns = [
    *hall.urlpatterns,
    *prizes.urlpatterns,
    *paper.urlpatterns,
    *screen.urlpatterns,
    *downloads.urlpatterns,
    *sign_up.urlpatterns,
    *report.urlpatterns,
]
