"""Rooms and their matches. Nothing here does I/O or reads a clock."""
