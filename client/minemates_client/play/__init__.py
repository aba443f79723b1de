"""A stay in a room, for the window."""
