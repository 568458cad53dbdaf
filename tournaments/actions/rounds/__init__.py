"""Drawing rounds, changing them by hand, and ending the tournament."""
