"""Views, split by what the user is doing. Each module lists its own paths."""
