"""A club: its members, its nights, its seasons and its ratings."""
