"""The player's files."""
