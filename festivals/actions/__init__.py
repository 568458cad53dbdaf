"""Every write to an event. Each runs inside `containers.write.writing`."""
