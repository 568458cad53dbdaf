"""The rules of chess tournaments, as pure functions over frozen values.

The names in `__all__` and the command line are public. Every submodule is private.
"""
