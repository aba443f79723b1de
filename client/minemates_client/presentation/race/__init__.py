"""What is said of a race: its teams, its places, its events and its series."""
