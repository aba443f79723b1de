"""Being in a room. Its screen shows one page at a time: the lobby, the game or the results."""
