"""Rooms on disk: a journal that the event loop appends to, and a database that a thread folds it into."""
