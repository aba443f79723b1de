"""File formats and board codes: bytes in, values out."""
