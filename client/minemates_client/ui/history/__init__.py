"""Past games and best times."""
