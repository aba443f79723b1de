"""From what the numbers say to each cell's chance of being a mine."""
