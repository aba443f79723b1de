"""The rules of a match, as a state machine that is handed the time."""
