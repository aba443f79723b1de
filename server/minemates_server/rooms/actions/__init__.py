"""Everything that can be done to a room. Each action adds what it caused to a Step."""
