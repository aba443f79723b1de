"""One board: its grid, its mines, and the moves on it."""
