"""Replaces PyInstaller's hook, which adds all of django.contrib. chesshost.spec lists Django."""
