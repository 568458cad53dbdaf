"""An event's pages for anyone."""
