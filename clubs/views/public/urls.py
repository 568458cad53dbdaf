from clubs.views.public import home

urlpatterns = [
    *home.urlpatterns,
]
