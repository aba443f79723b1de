"""Computer players, which join a room as ordinary clients and see only what a person would."""
