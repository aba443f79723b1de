"""What each frozen message means. Fields are named, so that a change in their order shows."""

from minemates_shared.engine.spec import Protection
from minemates_shared.match.record import Op
from minemates_shared.match.results import Results, Score
from minemates_shared.match.state import Ending, Fate, Phase
from minemates_shared.match.visibility import Standing, Status
from minemates_shared.protocol import to_client as down
from minemates_shared.protocol import to_server as up
from minemates_shared.settings.board import BoardInfo, CodedBoard, MapBoard, Origin, RandomBoard
from minemates_shared.settings.mode import Mode
from minemates_shared.settings.rules import Rules

CODE = "M104G2800-2G000BWSB-KEFFW820N-5DV7J7P3W-XVZYM68WT"
TOKEN = bytes(range(16))
RULES = Rules(mode=Mode.RACE, lives=5, sudden_death=True, grace_s=90, watch_boards=False)
RANDOM = RandomBoard(
    width=30, height=16, mines=99, no_guess=False, protection=Protection.SAFE, seed="pi", name="Wide"
)
MAP = MapBoard(width=5, height=4, mines=b"\xa0\x03\x00", start=12, name="Field")
BOARD = BoardInfo(
    width=5, height=4, mines=3, no_guess=False, protection=Protection.NONE, origin=Origin.MAP, name="Field"
)
STATUS = Status(
    phase=Phase.PLAYING, clock_ms=1500, running=True, paused=False, lives=4, assisted=True, deadline_ms=91_000
)
COUNTDOWN = Status(
    phase=Phase.COUNTDOWN,
    clock_ms=-3000,
    running=True,
    paused=False,
    lives=None,
    assisted=False,
    deadline_ms=None,
)
STANDING = Standing(
    name="Zoë",
    colour=3,
    bot="easy",
    fate=Fate.OUT,
    percent=56,
    opened=9,
    hits=1,
    frozen_until=700,
    time_ms=800,
)
MEMBER = down.MemberInfo(
    id=7,
    name="Zoë",
    colour=3,
    bot="easy",
    spectator=False,
    ready=True,
    online=False,
    muted=True,
    wins=2,
    sponsor=4,
    player=1,
)
SCORE = Score(
    player=1,
    cleared=True,
    time_ms=800,
    opened=16,
    bbbv_done=5,
    clicks=7,
    hits=2,
    timeline=((0, 56), (800, 100)),
)
RESULTS = Results(
    ending=Ending.TIME_UP, time_ms=90_800, bbbv=6, code=CODE, winner=1, scores=(SCORE,), timeline=((0, 50),)
)
SNAPSHOT = {"update": 1, "match": 2, "rules": RULES, "board": BOARD, "standings": (STANDING,)}
PACKED_BOARD = bytes.fromhex("78016360646266616563e7e0e4e2e6e1e55350d4e7e40400061d00ec")
PACKED_OPENING = bytes.fromhex("000000067801636264faff9f9181f1ff7f460646001c3f0406")

TO_SERVER = {
    "hello": up.Hello(
        version=1,
        name="Zoë",
        token=TOKEN,
        new_room=up.NewRoom(rules=RULES, board=RANDOM, name="Friday", public=False, private=True),
        room_password="room",
        server_password="server",
        spectator=True,
        resume=False,
        bot="easy",
        sponsor=TOKEN[::-1],
        wants_records=True,
    ),
    "move": up.Move(match=2, number=300, op=Op.CHORD, cell=999_999, seen=0b101),
    "ready": up.Ready(ready=False),
    "spectate": up.Spectate(spectator=False),
    "watch": up.Watch(player=3),
    "assist": up.Assist(match=2),
    "say": up.Say(text="你好 🙂"),
    "move-cursor": up.MoveCursor(x=40, y=24),
    "point": up.Point(cell=12),
    "leave": up.Leave(),
    "configure-map": up.Configure(rules=RULES, board=MAP),
    "configure-code": up.Configure(rules=None, board=CodedBoard(code=CODE)),
    "start": up.Start(retry=True),
    "cancel": up.Cancel(),
    "pause": up.Pause(paused=False),
    "end": up.End(match=2),
    "to-lobby": up.ToLobby(),
    "export": up.Export(),
    "set-access": up.SetAccess(public=True, locked=False, password="room"),
    "kick": up.Kick(member=7, ban=True),
    "mute": up.Mute(member=7, muted=False),
}

TO_CLIENT = {
    "welcome": down.Welcome(version=1, room="AK7M2X", member=7),
    "goodbye": down.Goodbye(reason=down.Reason.KICKED, text="The host removed you from the room."),
    "notice": down.Notice(reason=down.Reason.NOT_ALLOWED, text="Only the host can do that."),
    "room-list": down.RoomList(
        rooms=(
            down.Listing(
                code="AK7M2X",
                name="Friday",
                mode=Mode.COOP,
                board="Expert",
                players=3,
                percent=40,
                password=True,
            ),
        )
    ),
    "room-state": down.RoomState(
        code="AK7M2X",
        name="Friday",
        host=4,
        members=(MEMBER,),
        rules=RULES,
        board=BOARD,
        match=2,
        preparing=False,
        public=True,
        private=False,
        locked=True,
        password=False,
        saving=True,
    ),
    "preparing": down.Preparing(percent=40),
    "snapshot": down.Snapshot(**SNAPSHOT, status=STATUS, you=3, move=17, owner=0, cells=PACKED_BOARD),
    "snapshot-blind": down.Snapshot(**SNAPSHOT, status=COUNTDOWN, you=None, move=0, owner=None, cells=None),
    "delta": down.Delta(update=5, player=1, move=18, opened=2, cells=[5, 1, 6, 2]),
    "delta-large": down.Delta(update=6, player=1, move=0, opened=9, cells=PACKED_OPENING),
    "status-changed": down.StatusChanged(update=7, status=STATUS),
    "standing-changed": down.StandingChanged(update=8, player=1, standing=STANDING),
    "exploded": down.Exploded(update=9, player=1, cell=14, flag_owners=[0, 2]),
    "finished": down.Finished(update=10, results=RESULTS),
    "record-file": down.RecordFile(data=b"\x89MINES\r\n\x01", you=2, exported=True),
    "said": down.Said(member=7, text="你好 🙂"),
    "cursor-moved": down.CursorMoved(member=7, x=40, y=24),
    "pointed": down.Pointed(member=7, cell=12),
}
