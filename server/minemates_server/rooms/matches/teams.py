"""Who is on which team, for the next match."""

from minemates_server.rooms.matches.handicaps import speeds_of
from minemates_server.rooms.roster import Member


def join_smallest_team(member: Member, players: list[Member], teams: int) -> None:
    member.team = min(range(teams), key=[other.team for other in players if other is not member].count)


def balance_teams(players: list[Member], teams: int) -> None:
    """Sizes differ by one at most. Within that, the fastest player left goes to the slowest team."""
    speeds = speeds_of(players)
    sizes, totals = [0] * teams, [0.0] * teams
    for member in sorted(players, key=lambda member: -speeds[member.id]):
        member.team = min(range(teams), key=lambda team: (sizes[team], totals[team]))
        sizes[member.team] += 1
        totals[member.team] += speeds[member.id]
