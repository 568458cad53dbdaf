from clubs.views.public import home, members

urlpatterns = [
    *home.urlpatterns,
    *members.urlpatterns,
]
