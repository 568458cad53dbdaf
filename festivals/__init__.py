"""One event in several sections. On screen a festival is an *event*."""
