"""A room's page between matches."""
