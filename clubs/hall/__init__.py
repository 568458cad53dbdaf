"""What players see of a club. It reads private rows, and gives out public values only."""

from clubs.hall.hall import Hall, load_hall, public_stamp
from clubs.hall.people import Person

__all__ = ["Hall", "Person", "load_hall", "public_stamp"]
