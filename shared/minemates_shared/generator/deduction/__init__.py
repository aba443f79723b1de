"""The rules by which no-guess boards are cleared, on sets of cells held as integers."""
