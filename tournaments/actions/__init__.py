"""Everything that writes. Each action goes through `write.writing`, and refuses in words."""
