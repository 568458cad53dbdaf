"""Pages under /t/SLUG/manage/, for the organiser and helpers."""
