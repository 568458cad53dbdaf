"""ChessHost's own JSON format, which holds a whole tournament. See docs/files.md."""
