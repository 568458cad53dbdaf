"""What the phones, the projector and the paper show, derived from an event."""
