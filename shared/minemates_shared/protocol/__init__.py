"""The messages in each direction, their encoding, and both ends of the update stream."""
