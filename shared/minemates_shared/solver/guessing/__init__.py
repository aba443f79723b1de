"""Where nothing is certain, which guess is the likeliest to win the game."""
