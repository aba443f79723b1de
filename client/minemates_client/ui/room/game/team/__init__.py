"""What a team needs on a long board: its progress, its lives, and finding the work and each other."""
