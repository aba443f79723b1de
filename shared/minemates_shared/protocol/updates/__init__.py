"""The two ends of the stream of updates about a match."""
