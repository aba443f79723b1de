"""A game's figures as they are shown, each with what it means."""

from typing import NamedTuple

from minemates_client.replay.figures import Figures
from minemates_shared.words import _

UNKNOWN = "–"


class FigureLabel(NamedTuple):
    id: str
    value: str
    caption: str
    meaning: str


def labels_of(figures: Figures) -> list[FigureLabel]:
    """Those that matter most come first."""
    speed, efficiency = figures.speed, figures.efficiency
    return [
        FigureLabel(
            "bbbv",
            f"{figures.solved:,}/{figures.bbbv:,}",
            _("3BV"),
            _("3BV is the fewest plain clicks that clear the board. This is the part solved, and the whole."),
        ),
        FigureLabel(
            "speed",
            UNKNOWN if speed is None else f"{speed:.2f}",
            _("3BV/s"),
            _("The 3BV solved in each second. It measures speed, however hard the board is."),
        ),
        FigureLabel(
            "clicks",
            f"{figures.left:,} · {figures.right:,} · {figures.chords:,}",
            _("left · right · chord"),
            _("Clicks that open a cell, clicks that flag or unflag one, and chords. Useless ones count too."),
        ),
        FigureLabel(
            "efficiency",
            UNKNOWN if efficiency is None else f"{efficiency:.0%}",
            _("efficiency"),
            _("The 3BV solved, divided by all the clicks. Chords can lift it above 100%."),
        ),
    ]


def estimate_meaning() -> str:
    return _("The time that the whole board would take at this pace, judged by its 3BV.")
