from containers.views import desk_routes
from festivals.access import access
from festivals.views.desk import entries, rounds

urlpatterns = [
    *rounds.urlpatterns,
    *entries.urlpatterns,
    *desk_routes(access, "events/desk/base.html"),
]
