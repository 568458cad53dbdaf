from clubs.views.public import home, members, tables

urlpatterns = [
    *home.urlpatterns,
    *members.urlpatterns,
    *tables.urlpatterns,
]
