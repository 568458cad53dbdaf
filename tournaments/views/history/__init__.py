"""What was changed, undoing it, and deleting or repeating a tournament."""

from tournaments.views.history import changes, deletion, sequel

urlpatterns = [*changes.urlpatterns, *deletion.urlpatterns, *sequel.urlpatterns]
