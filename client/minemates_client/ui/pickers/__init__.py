"""Choosing a board or a file."""
