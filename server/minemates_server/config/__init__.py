"""The operator's options, and where they are read from."""
