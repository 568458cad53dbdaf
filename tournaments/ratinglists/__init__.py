"""FIDE's rating list and a national one: loading them, and finding players in them.

They belong to the installation, and are kept apart from the tournaments' database.
"""
