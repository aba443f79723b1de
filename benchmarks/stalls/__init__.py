"""The parts of `stall_ms`."""
