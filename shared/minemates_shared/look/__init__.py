"""Colours and shapes, which the window and the browser's page both draw with."""
