"""Sockets, and the limits on what comes through them."""
