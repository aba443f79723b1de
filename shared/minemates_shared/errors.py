"""The errors that players get to read."""

from minemates_shared.words import Phrase


class MinematesError(Exception):
    """A failure whose message is written for the player. Give it a `phrase`, so that it can be translated."""

    @property
    def phrase(self) -> Phrase | None:
        return self.args[0] if self.args and isinstance(self.args[0], Phrase) else None

    @property
    def words(self) -> Phrase | str:
        """The message, as an argument of another phrase."""
        return self.phrase or str(self)


class InvalidSettings(MinematesError):
    """A board or a rule outside its limits."""


class NoBoardFound(MinematesError):
    """The generator used all its attempts without finding a board that needs no guess."""


class FormatError(MinematesError):
    """A file or a code that can't be read."""
