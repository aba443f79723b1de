"""The game on Windows Python, under Wine."""
