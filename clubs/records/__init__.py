"""The read model: a club's games, places and ratings. It holds no names, and never writes."""

from clubs.records.digest import Placing
from clubs.records.loading import load_records
from clubs.records.records import Held, MemberGame, Rating, Records

__all__ = ["Held", "MemberGame", "Placing", "Rating", "Records", "load_records"]
