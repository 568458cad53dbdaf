from clubs.access import access
from clubs.views.desk import address, more, nights
from containers.views import desk_routes

urlpatterns = [
    *nights.urlpatterns,
    *address.urlpatterns,
    *more.urlpatterns,
    *desk_routes(access, "clubs/desk/base.html"),
]
