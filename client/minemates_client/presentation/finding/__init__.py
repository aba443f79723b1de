"""Finding one's way on a board that is larger than the window."""
