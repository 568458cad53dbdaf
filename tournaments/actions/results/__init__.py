"""Entering results, and what follows from them."""
