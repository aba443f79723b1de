"""The finished matches and best times, in SQLite."""
