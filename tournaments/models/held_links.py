"""Which browsers have opened which links."""

from django.db import models

from tournaments.models.tournament import Link


class HeldLink(models.Model):
    """Lets a browser back in without a cookie for each tournament. It goes when its link does."""

    browser = models.CharField(max_length=64, db_index=True)  # a hash of its cookies
    link = models.ForeignKey(Link, models.CASCADE, null=True, blank=True, related_name="holders")
    # In place of `link`: the hash of a link above tournaments, an event's or the installation's.
    installation = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return self.browser
