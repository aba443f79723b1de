"""Measures of speed and of skill. `python -m benchmarks --help` lists them."""
