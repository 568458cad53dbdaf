from festivals.views.public import home, paper, results, screen, sign_up

urlpatterns = [
    *home.urlpatterns,
    *results.urlpatterns,
    *paper.urlpatterns,
    *screen.urlpatterns,
    *sign_up.urlpatterns,
]
