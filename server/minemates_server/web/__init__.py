"""The page that a guest plays in, and everything else that is plain HTTP."""
