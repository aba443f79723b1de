"""Grids in whatever symbols and wrapping people share them. reader.py joins the steps."""
