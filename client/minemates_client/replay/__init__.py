"""Recorded games, to watch or to race."""
