from clubs.access import access
from clubs.views.desk import address, files, members, more, nights, ratings, seasons, tournaments
from containers.views import desk_routes

urlpatterns = [
    *nights.urlpatterns,
    *members.urlpatterns,
    *tournaments.urlpatterns,
    *address.urlpatterns,
    *seasons.urlpatterns,
    *ratings.urlpatterns,
    *files.urlpatterns,
    *more.urlpatterns,
    *desk_routes(access, "clubs/desk/base.html"),
]
