"""An event's pages for its organiser and helpers."""
