"""Files that hold a game."""
