"""Everything that writes. Each action uses `write.writing`, and may raise `RefusedError`."""
