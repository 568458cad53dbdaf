from tournaments.views.public import (
    downloads,
    embed,
    hall,
    not_coming,
    paper,
    prizes,
    report,
    results,
    screen,
    sign_up,
    sign_up_matches,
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
    *sign_up_matches.urlpatterns,
    *not_coming.urlpatterns,
    *timetable.urlpatterns,
    *report.urlpatterns,
]
