"""A tournament's results as files that outlive its address. They are made from the public event."""
