from clubs.access import access
from clubs.views.desk import more, nights
from containers.views import desk_routes

urlpatterns = [
    *nights.urlpatterns,
    *more.urlpatterns,
    *desk_routes(access, "clubs/desk/base.html"),
]
