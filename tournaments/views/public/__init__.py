"""Pages under /t/SLUG/, for anyone."""
