"""The home screen, and the ways from it into a room."""
