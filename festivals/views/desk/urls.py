from containers.views import desk_routes
from festivals.access import access
from festivals.views.desk import entries, more, players, prizes, results, rounds, sections

urlpatterns = [
    *rounds.urlpatterns,
    *results.urlpatterns,
    *players.urlpatterns,
    *sections.urlpatterns,
    *more.urlpatterns,
    *entries.urlpatterns,
    *prizes.urlpatterns,
    *desk_routes(access, "events/desk/base.html"),
]
