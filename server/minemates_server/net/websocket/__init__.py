"""WebSocket over TCP or TLS. It knows nothing of the game."""
