"""A recorded run to race against."""

from dataclasses import dataclass

from minemates_shared.match.results import Score
from minemates_shared.match.state import Timeline


@dataclass(frozen=True, slots=True)
class Ghost:
    name: str
    timeline: Timeline
    time_ms: int
    cleared: bool

    def beats(self, score: Score) -> bool:
        return self.cleared and (not score.cleared or self.time_ms <= score.time_ms)

    def percent_at(self, ms: int) -> int:
        return next((percent for at, percent in reversed(self.timeline) if at <= ms), 0)
