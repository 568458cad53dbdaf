"""Replaces PyInstaller's hook, which adds every language's data. chesshost.spec lists Babel."""
