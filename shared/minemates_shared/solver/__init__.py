"""Deductions and probabilities, from what a player can see and nothing else."""
