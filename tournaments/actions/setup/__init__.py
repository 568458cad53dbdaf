"""Creating, configuring and deleting a tournament."""
