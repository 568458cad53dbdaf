"""Names, figures, result codes and other words. Nothing here knows of a tournament."""
