"""Text for names, numbers, result codes and tie-breaks. Nothing here reads a tournament."""
