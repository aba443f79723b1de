from minemates_shared.engine.cells import draw
from minemates_shared.formats.games.mines_file import read_record
from minemates_shared.match.replaying import restore
from minemates_shared.match.results import results_of
from minemates_shared.match.state import Fate
from minemates_shared.protocol import to_server as say
from minemates_shared.protocol.to_client import CursorMoved, Pointed, RecordFile, Said
from minemates_shared.settings.mode import Mode
from minemates_shared.settings.rules import Rules
from tests.server.rig import Rig, map_of

TRACK = map_of("..*.*.*. ..*.....", start=0)


def two_teams(**rules):
    """Ada and Sam against Lin and Kim."""
    rig = Rig(TRACK, Mode.TEAMS, **rules)
    seats = [rig.join(name, wants_records=True) for name in ("Ada", "Lin", "Sam", "Kim")]
    rig.start(seats[0])
    return rig, *seats


def teams(seat):
    return [member.team for member in seat.session.room.members]


def test_a_team_shares_a_board_a_freeze_and_a_win_through_a_crash(tmp_path):
    rig, ada, lin, sam, kim = two_teams(folder=tmp_path)
    ada.reveal(3)
    sam.reveal(2)
    rig.restart(crash=True)
    for seat in rig.seats:
        rig.rejoin(seat)
    ada.reveal(5)
    assert (ada.picture, lin.picture) == (".2X3#### .2######", ".2###### .2######")
    assert [standing.frozen_until for standing in kim.mirror.standings] == [10_000, 0, 10_000, 0]
    rig.wait(10_000)
    sam.clear()
    rig.wait(1)
    kim.clear()
    results = lin.mirror.results
    assert (results.winners, [score.place for score in results.scores]) == ((2, 0), [1, 1, 2, 2])
    assert [member.wins for member in ada.session.room.members] == [1, 0, 1, 0]
    assert results_of(restore(read_record(ada.last(RecordFile).data))) == results


def test_cursors_pointing_and_team_chat_stay_within_a_side_even_for_one_who_picks_the_other():
    _, ada, lin, sam, _ = two_teams()
    lin.send(say.PickTeam(0))
    ada.send(say.MoveCursor(8, 8), say.Point(3), say.Say("here", team=True))
    assert [bool(sam.last(kind)) for kind in (CursorMoved, Pointed, Said)] == [True] * 3
    assert [lin.last(kind) for kind in (CursorMoved, Pointed, Said)] == [None] * 3


def test_someone_who_gave_up_watches_only_once_no_teammate_is_playing():
    _, ada, lin, sam, _ = two_teams(watch_boards=True)
    lin.reveal(3)
    ada.send(say.GiveUp(1), say.Watch(1))
    assert (ada.picture, sam.standing.fate) == (sam.picture, Fate.PLAYING)
    sam.send(say.GiveUp(1))
    assert ada.picture == lin.picture == ".2#3#### .2######"


def test_the_big_screen_follows_every_side_where_watching_is_allowed():
    for allowed in (True, False):
        rig, _, lin, sam, _ = two_teams(watch_boards=allowed)
        screen = rig.join("TV", spectator=True)
        screen.send(say.WatchAll())
        sam.reveal(3)
        lin.reveal(5)
        boards = [draw(screen.mirror.grid, cells)[:8] for cells in screen.mirror.all_cells]
        assert boards == ([".2#3####", ".2###2##"] if allowed else [])
        assert screen.mirror.sides == [[0, 2], [1, 3]]


def test_players_pick_a_side_and_the_host_balances_by_pace():
    rig = Rig(TRACK, Mode.RACE)
    ada, lin, sam, kim = rig.play("Ada", "Lin", "Sam", "Kim")
    for seat in (ada, sam, lin, kim):
        rig.wait(10_000)
        seat.clear()
    ada.send(say.Configure(Rules(Mode.TEAMS)))
    assert teams(ada) == [0, 1, 1, 0]
    lin.send(say.PickTeam(0), say.PickTeam(0, sam.member.id))
    assert (teams(ada), lin.notice.text) == ([0, 0, 1, 0], "Only the host can do that.")
    ada.send(say.PickTeam(0, sam.member.id), say.Start())
    assert "two teams" in ada.notice.text
    ada.send(say.BalanceTeams())
    assert teams(ada) == [0, 1, 1, 0]
