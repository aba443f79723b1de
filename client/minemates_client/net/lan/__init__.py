"""This machine's addresses, and the games around it."""
