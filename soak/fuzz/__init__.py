"""Coverage-guided fuzzing, with atheris, of everything that reads a file or a message."""
