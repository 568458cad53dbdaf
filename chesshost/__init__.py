"""The site: settings, server and the `chesshost` command. Nothing here is for import."""
