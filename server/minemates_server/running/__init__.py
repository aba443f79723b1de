"""Rooms on the event loop."""
