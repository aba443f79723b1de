"""A room's page during a match."""
