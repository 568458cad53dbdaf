"""The Django app. Its commands and documented paths are public; its modules are private."""
