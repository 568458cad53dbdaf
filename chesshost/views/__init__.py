"""Pages that belong to no tournament."""
