"""The game that players run. Only what docs/api.md lists is public."""
