"""The server that owns every board. Its command line is public; its modules are internal."""
