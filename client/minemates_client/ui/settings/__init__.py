"""The player's name and settings, and the help cards."""
