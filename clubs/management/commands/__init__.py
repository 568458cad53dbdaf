"""These extend the commands of `tournaments`, whose place they take."""
