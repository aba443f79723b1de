"""The errors that players get to read."""


class MinematesError(Exception):
    """A failure whose message is written for the player, and is shown as it is."""


class InvalidSettings(MinematesError):
    """A board or a rule outside its limits."""


class NoBoardFound(MinematesError):
    """The generator used all its attempts without finding a board that needs no guess."""


class FormatError(MinematesError):
    """A file or a code that can't be read."""
