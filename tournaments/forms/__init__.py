"""Forms: what is typed, checked and turned into values for an action."""
