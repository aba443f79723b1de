"""Colours, pictures, fonts and the painter that puts them on the screen."""
