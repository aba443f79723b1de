"""Draws a board, and takes the input on it."""
