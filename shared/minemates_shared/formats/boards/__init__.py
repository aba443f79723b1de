"""Files that hold a board, or a kind of board."""
