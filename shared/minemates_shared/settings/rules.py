"""The rules of a match."""

from minemates_shared.errors import InvalidSettings
from minemates_shared.fields import Fields
from minemates_shared.settings.mode import Mode, Traits
from minemates_shared.words import phrase

MAX_PLAYERS = 16
UNLIMITED_LIVES = 0
MAX_LIVES = 99
MAX_GRACE_S = 3600


class Rules(Fields, frozen=True):
    mode: Mode
    lives: int = 3
    sudden_death: bool = False
    grace_s: int = 120
    watch_boards: bool = False

    def __post_init__(self) -> None:
        if not 0 <= self.lives <= MAX_LIVES:
            raise InvalidSettings(phrase("Lives must be 1 to {most}, or 0 for unlimited.", most=MAX_LIVES))
        if not 0 <= self.grace_s <= MAX_GRACE_S:
            raise InvalidSettings(
                phrase("The time allowed after the first finish must be 0 to {most} s.", most=MAX_GRACE_S)
            )

    @property
    def traits(self) -> Traits:
        return Mode(self.mode).traits


def default_rules(mode: Mode) -> Rules:
    return Rules(mode, lives=1 if mode.traits.private else 3)
