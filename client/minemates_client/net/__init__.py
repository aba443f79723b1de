"""Reaching a room, and staying in it."""
