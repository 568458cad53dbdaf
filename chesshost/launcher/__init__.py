"""The download's program: it starts ChessHost on a double click, for someone with no terminal."""
