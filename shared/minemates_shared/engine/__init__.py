"""One board: its grid, its mines, the moves on it, and how it is generated."""
