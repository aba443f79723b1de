"""A room's next match, its current one, and the series that they make."""
