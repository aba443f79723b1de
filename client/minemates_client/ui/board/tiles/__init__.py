"""Two ways to draw cells, from one atlas."""
