"""A room's page after a match."""
