"""The values of the samples in frozen/v2: each message and field that came after the first release."""

import zlib

from minemates_shared.engine.spec import Difficulty, Protection
from minemates_shared.match.record import Op
from minemates_shared.match.results import Results, Score
from minemates_shared.match.state import Ending, Fate, Phase
from minemates_shared.match.visibility import Standing, Status
from minemates_shared.protocol import to_client as down
from minemates_shared.protocol import to_server as up
from minemates_shared.settings.board import BoardInfo, Origin, RandomBoard
from minemates_shared.settings.mode import Mode
from minemates_shared.settings.rules import Handicaps, Rules
from tests.surface.messages import TOKEN

RULES = Rules(Mode.TEAMS, 3, False, 120, True, True, 3, 4, Handicaps.BY_HAND)
BOARD = BoardInfo(5, 4, 4, True, Protection.OPENING, Origin.SECRET, "", Difficulty.HARD)
TITLE = down.Words("Zoë’s race", "{name}’s race", (("name", "Zoë"),))
ARGUMENTS = (("what", down.Words("Too fast", "Too fast")), ("count", 3), ("share", 0.5))
STATUS = Status(Phase.PLAYING, 1200, True, False, None, False, None, 18)
STANDING = Standing("Zoë", 3, "", Fate.PLAYING, 0, 0, 0, 0, 0, 1, 8000, True)
SCORE = Score(0, True, 4200, 16, 6, 9, 0, ((8000, 18), (12_200, 100)), 1, 1, 8000, 13)
MEMBER = down.MemberInfo(0, "Zoë", 3, "", False, True, True, False, 2, None, 0, 7, 1, 8, "phone")
# Stored, and not compressed, so that the bytes don't depend on the version of zlib.
CELLS = zlib.compress(bytes([0, 1, 255, 2, 255] * 4), 0)

TO_SERVER = {
    "hello-can": up.Hello(1, "Zoë", TOKEN, can=("instant", "teams"), device="phone"),
    "move-timed": up.Move(2, 3, Op.REVEAL, 40, 1, 12_345),
    "say-to-team": up.Say("left side", True),
    "configure-teams": up.Configure(RULES, RandomBoard(9, 9, 10, difficulty=Difficulty.HARD)),
    "give-up": up.GiveUp(2),
    "watch-all": up.WatchAll(False),
    "pick-team": up.PickTeam(1, 7),
    "balance-teams": up.BalanceTeams(),
    "set-handicap": up.SetHandicap(7, 20),
    "new-series": up.NewSeries(),
    "pass-host": up.PassHost(7),
    "configure-carry-on": up.Configure(Rules(Mode.COOP, carry_on=True)),
    "carry-on": up.CarryOn(2),
}
TO_CLIENT = {
    "welcome-can": down.Welcome(1, "AK7M2X", 0, ("instant", "teams")),
    "goodbye-key": down.Goodbye("limit", "Too fast: 3", "{what}: {count}", ARGUMENTS),
    "notice-key": down.Notice("limit", "Too fast: 3", "{what}: {count}", ARGUMENTS),
    "room-list-needs": down.RoomList(
        (down.Listing("AK7M2X", TITLE.text, Mode.TEAMS, "5×4", 1, 0, False, TITLE, BOARD, ("teams",)),)
    ),
    "room-state-series": down.RoomState(
        "AK7M2X", TITLE.text, 0, (MEMBER,), RULES, BOARD, 2, *[False] * 6, TITLE, 4, (0,), True
    ),
    "snapshot-sides": down.Snapshot(1, 2, RULES, BOARD, STATUS, (STANDING,), 0, 0, 0, None, CELLS, (CELLS,)),
    "finished-teams": down.Finished(9, Results(Ending.CLEARED, 12_200, 6, "", 0, (SCORE,), (), (0,))),
    "said-to-team": down.Said(0, "left side", True),
    "foreseen": down.Foreseen(4, CELLS),
    "welcome-link": down.Welcome(1, "AK7M2X", 0, ("carry_on",), "https://mines.example/AK7M2X"),
    "status-out-of-lives": down.StatusChanged(
        5, Status(Phase.PLAYING, 1200, False, False, 0, False, None, 0, 2)
    ),
    "finished-carried-on": down.Finished(9, Results(Ending.LOST, 1200, 6, "", None, (), (), (), 2)),
}
