"""What a host chooses: the mode, its rules, and where the board comes from."""
