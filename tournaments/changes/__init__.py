"""Reading the history: what a change did, what depends on it, and how to say so."""
