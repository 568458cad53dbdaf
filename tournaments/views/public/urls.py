from tournaments.views.public import (
    downloads,
    embed,
    hall,
    paper,
    prizes,
    report,
    results,
    screen,
    sign_up,
    timetable,
)

urlpatterns = [
    *hall.urlpatterns,
    *prizes.urlpatterns,
    *paper.urlpatterns,
    *screen.urlpatterns,
    *downloads.urlpatterns,
    *results.urlpatterns,
    *embed.urlpatterns,
    *sign_up.urlpatterns,
    *timetable.urlpatterns,
    *report.urlpatterns,
]
