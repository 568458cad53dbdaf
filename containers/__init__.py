"""What all that holds tournaments has in common: links, a history with undo, cached pages."""
