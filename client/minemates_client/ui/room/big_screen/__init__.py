"""A spectator who sees everyone at once, large enough to read across a room."""
