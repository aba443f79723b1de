"""What differs between Windows, macOS and X11. `current.PLATFORM` is the one in use."""
