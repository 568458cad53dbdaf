from django.urls import path

from tournaments.tools import clock, index, keep, knockout, round_robin, rounds, swiss

app_name = "tools"
urlpatterns = [
    path("", index.page, name="index"),
    path("round-robin/", round_robin.page, name="round-robin"),
    path("swiss/", swiss.page, name="swiss"),
    path("bracket/", knockout.page, name="bracket"),
    path("rounds/", rounds.page, name="rounds"),
    path("clock/", clock.page, name="clock"),
    path("keep/", keep.page, name="keep"),
]
