"""`python3 run.py package`: a game that needs no Python, for the platform that builds it."""
