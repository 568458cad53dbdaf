from festivals.views.public import home

urlpatterns = [*home.urlpatterns]
