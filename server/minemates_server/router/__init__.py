"""Asks the home router to let the internet reach this server's port."""
