"""A small immediate-mode widget kit: screens describe themselves anew for each frame."""
