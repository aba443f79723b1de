"""What the teams are called. Team n has player n's colour, and its name suits that colour."""

from minemates_shared.words import phrase

_NAMES = (phrase("Team Sun"), phrase("Team Sky"), phrase("Team Rose"), phrase("Team Leaf"))


def team_name(team: int) -> str:
    return str(_NAMES[team % len(_NAMES)])


def english_team_name(team: int) -> str:
    """For programs to read."""
    return _NAMES[team % len(_NAMES)].english
