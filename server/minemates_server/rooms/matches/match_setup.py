"""What the host has chosen for the next match."""

from dataclasses import dataclass
from typing import Self

from minemates_shared.settings.board import BoardInfo, BoardSource, describe
from minemates_shared.settings.rules import Rules


@dataclass(frozen=True, slots=True)
class MatchSetup:
    rules: Rules
    source: BoardSource  # its seed, code or map is told to nobody
    board: BoardInfo

    @classmethod
    def of(cls, rules: Rules, source: BoardSource) -> Self:
        """Raises a MinematesError if there can be no such match."""
        return cls(rules, source, describe(source, rules.mode))
