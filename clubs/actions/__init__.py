"""Every write to a club."""
