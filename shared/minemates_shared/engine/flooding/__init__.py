"""Opening an area: by rows, or where that is slow, by squares."""
