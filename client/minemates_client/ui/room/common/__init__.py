"""What a room's pages share."""
