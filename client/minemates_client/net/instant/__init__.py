"""A client's half of instant moves and fair clocks."""
