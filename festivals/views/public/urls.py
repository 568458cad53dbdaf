from festivals.views.public import home, paper, screen, sign_up

urlpatterns = [*home.urlpatterns, *paper.urlpatterns, *screen.urlpatterns, *sign_up.urlpatterns]
