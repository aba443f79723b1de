"""The page's session, mirror, gestures and msgpack agree with the Python ones, on cases that those make."""

import random
import zlib
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import msgspec
import pytest

from minemates_client.net.events import Lost
from minemates_shared.engine.cells import COVERED, FLAG, QUESTION, is_open
from minemates_shared.gestures import Button, Gestures, Habits
from minemates_shared.match.record import Op
from minemates_shared.protocol import to_server as said
from minemates_shared.protocol.capabilities import ALL_CAPABILITIES
from minemates_shared.protocol.codec import decode_from_client, encode
from minemates_shared.settings.board import RandomBoard
from minemates_shared.settings.mode import Mode
from minemates_shared.settings.rules import Rules
from tests.browser.guest import DESKTOP
from tests.server.rig import OPEN_RIGS, Rig, Seat

RULES = [
    (Mode.RACE, {}),
    (Mode.RACE, {"sudden_death": True}),
    (Mode.TEAMS, {}),
    (Mode.COOP, {"lives": 0}),
]


@pytest.fixture
def run(visit, address):
    """Runs the body of a function in the page, with `input`, and `load` for the page's modules."""
    page = visit(address, DESKTOP).page
    start = """const base = document.querySelector("script[defer]").src.replace("start.js", "");
        const load = (name) => import(base + name + ".js"), input = JSON.parse(json);
        const bytesOf = (hex) => Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));
        const hexOf = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");"""

    def run(body, input=None):
        script = f"async (json) => {{ {start} return JSON.stringify(await (async () => {{ {body} }})()); }}"
        return msgspec.json.decode(page.evaluate(script, msgspec.json.encode(input).decode()))

    return run


class Recorder:
    """Notes everything that goes into a seat's session, and its state after each step."""

    def __init__(self, seat: Seat):
        self.steps, self.states, self.repaid, self._sent = [], [], 0, []
        self._seat, self._session, self._inside = seat, seat.session, False
        self._session.send = self._send
        self._wrap("receive", lambda event: [None if isinstance(event, Lost) else seat.heard[-1].hex()])
        self._wrap("move", lambda op, cell: [int(op), cell])
        self._wrap("repay", list)

    def _send(self, message):
        self._sent.append(encode(message).hex())
        self._seat.pipe.up.append((self._seat.rig.now + self._seat.delay, encode(message)))

    def _wrap(self, name, describe):
        method = getattr(self._session, name)

        def noted(*arguments):
            if self._inside:
                return method(*arguments)
            self._inside = True
            result = method(*arguments)
            self._inside = False
            if name != "repay" or self._sent:
                self.repaid += name == "repay"
                self.steps.append([self._seat.rig.now, name, *describe(*arguments)])
                self.states.append(self._state())
            return result

        setattr(self._session, name, noted)

    def _state(self):
        session, mirror, sent, self._sent = self._session, self._session.mirror, self._sent, []
        if mirror is None:
            return [sent]
        shown = bytes(map(session.shown, range(mirror.grid.size))).hex()
        figures = [
            session.mines_left,
            mirror.percent,
            mirror.clock_ms(self._seat.rig.now),
            session.may_move(),
        ]
        return [sent, mirror.cells.hex(), shown, *figures, [each.opened for each in mirror.standings]]


def random_match(seed, mode, rules, instant):
    chance = random.Random(seed)
    rig = Rig(RandomBoard(14, 10, 18, no_guess=False, seed=str(seed)), mode, instant=instant, **rules)
    others = [rig.join(name) for name in ("Ada", "Lin")]
    seat = Seat(rig, msgspec.structs.replace(others[0].hello, name="Kit", token=bytes(16)), "192.0.2.2", 120)
    recorder = Recorder(seat)
    rig.rejoin(seat)
    rig.start(others[0])
    rig.wait(200)
    for _ in range(70):
        mover = chance.choice([seat, seat, seat, *others])
        if mover.mirror and (layout := rig.match.board.layout):
            op = chance.choice([Op.REVEAL] * 3 + [Op.CHORD] * 2 + [Op.FLAG] * 2 + [Op.QUESTION, Op.UNMARK])
            cells = [cell for cell in range(140) if is_open(mover.mirror.cells[cell]) == (op is Op.CHORD)]
            careful = [cell for cell in cells if layout.is_mine(cell) == (op is Op.FLAG)]
            mover.session.move(
                op, chance.choice(careful if careful and chance.random() < 0.85 else cells or [0])
            )
        if chance.random() < 0.03:
            rig.drop(seat)
            rig.rejoin(seat)
        rig.wait(chance.choice([1, 5, 20, 40, 40, 150, 6000]))
    others[0].send(said.End(rig.room.live.id))
    rig.wait(200)
    OPEN_RIGS.pop().close()
    return recorder


def test_the_session_shows_and_sends_what_pythons_does(run):
    cases = [(seed, *rules, seed > 0) for seed, rules in product(range(4), RULES)]
    with ThreadPoolExecutor(1) as thread:  # the rig's event loop can't run inside Playwright's
        recorders = list(thread.map(lambda case: random_match(*case), cases))
    assert sum(recorder.repaid for recorder in recorders), "No case had a shown move dropped."
    states = run(
        """const { Session } = await load("game/session"), { decode } = await load("wire/to_client");
        const { pack } = await load("wire/msgpack"), cases = [];
        for (const steps of input) {
            let now, sent = [];
            const session = new Session((message) => sent.push(hexOf(pack(message))), () => now), states = [];
            for (const [at, name, ...given] of steps) {
                now = at;
                if (name !== "receive") session[name](...given);
                else if (!given[0]) session.receive({ kind: "lost" }, now);
                else session.receive((await decode(bytesOf(given[0]))) ?? {}, now);
                const { mirror } = session;
                states.push([sent.splice(0), ...(mirror ? [
                    hexOf(mirror.cells), hexOf(mirror.cells.map((code, cell) => session.shown(cell))),
                    session.minesLeft, mirror.percent, mirror.clockMs(now), session.mayMove(),
                    mirror.standings.map((each) => each.opened)] : [])]);
            }
            cases.push(states);
        }
        return cases;""",
        [recorder.steps for recorder in recorders],
    )
    for case, recorder, found in zip(cases, recorders, states, strict=True):
        for step, ours, theirs in zip(recorder.steps, recorder.states, found, strict=True):
            assert theirs == ours, (case, step)


def test_the_mouse_makes_the_moves_that_it_makes_in_the_window(run):
    chance, cases, expected = random.Random(1), [], []
    for marks, chords in product([False, True], repeat=2):
        cells, steps, ms = [COVERED] * 3, [], 0
        gestures = Gestures(cells.__getitem__, Habits(marks, chords))
        for _ in range(1500):
            ms += chance.choice([20, 100, 350, 351])
            cells[chance.randrange(3)] = chance.choice([COVERED, QUESTION, FLAG, 0, 2])
            cell, button = (
                chance.choice([0, 0, 0, 1, 2, None]),
                chance.choice([Button.LEFT] * 3 + list(Button)),
            )
            name = "move" if chance.random() < 0.1 else "release" if button in gestures.held else "press"
            given = {"move": [cell], "release": [button, cell], "press": [button, cell, ms]}[name]
            action = getattr(gestures, name)(*given)
            steps.append([list(cells), name, [g.name.lower() if g is button else g for g in given]])
            expected.append([each and list(each) for each in (action, gestures.pressing)])
        cases.append([{"questionMarks": marks, "clickChords": chords}, steps])
    found = run(
        """const { Gestures } = await load("game/gestures");
        return input.flatMap(([habits, steps]) => {
            let cells;
            const gestures = new Gestures((cell) => cells[cell], habits);
            return steps.map(([seen, name, given]) => {
                cells = seen;
                const actions = [gestures[name](...given), gestures.pressing];
                return actions.map((each) => each && [each.op, each.cell]);
            });
        });""",
        cases,
    )
    assert found == expected


def test_msgpack_is_read_and_written_as_msgspec_does(run):
    sizes = [0, 15, 16, 31, 32, 127, 128, 255, 256, 65535, 65536]
    written = [
        None,
        True,
        False,
        "雷 💣",
        2**32 - 1,
        *sizes,
        *("x" * n for n in sizes),
        *([1] * n for n in sizes),
    ]
    read = [*written, -1, -32, -33, -129, -3000, -(2**15) - 1, -(2**40), 2**40, 0.25]
    found = run(
        """const { pack, unpack } = await load("wire/msgpack"), bytes = bytesOf(input[1]);
        const refuses = (cut) => { try { unpack(bytes.subarray(0, cut)); } catch { return true; } };
        return [hexOf(pack(input[0])), unpack(bytes), [0, 1, 7, 500, bytes.length - 1].every(refuses)];""",
        [written, msgspec.msgpack.encode(read).hex()],
    )
    assert found == [msgspec.msgpack.encode(written).hex(), read, True]


def test_a_large_opening_is_read_from_its_block(run):
    block = (70_000).to_bytes(4) + zlib.compress(bytes([1, 255, 0]))
    found = run(
        """const { patch } = await (await load("wire/to_client")).decode(bytesOf(input));
        return [patch.first, [...patch.codes]];""",
        msgspec.msgpack.encode([7, 1, 0, 1, 2, block]).hex(),
    )
    assert found == [70_000, [1, 255, 0]]


def test_every_message_of_the_page_is_the_one_that_the_server_reads(run):
    expert = RandomBoard(30, 16, 99)
    new_room = said.NewRoom(Rules(Mode.RACE), expert)
    messages = {
        "hello({name: 'Ada', token: new Uint8Array(16), newRoom: {rules: RULES, level}, roomPassword: 'r', "
        "serverPassword: 's', resume: true, device: 'phone'})": said.Hello(
            1, "Ada", bytes(16), new_room, "r", "s", resume=True, can=ALL_CAPABILITIES, device="phone"
        ),
        "setRules({...RULES, instant: true, firstTo: 3})": said.Configure(
            Rules(Mode.RACE, instant=True, first_to=3)
        ),
        "setBoard(level, true, 2)": said.Configure(board=RandomBoard(30, 16, 99, True, difficulty=2)),
        "setAccess({locked: true})": said.SetAccess(locked=True),
        "ready(false)": said.Ready(False),
        "spectate(true)": said.Spectate(True),
        "watch(2)": said.Watch(2),
        "say('hi', true)": said.Say("hi", True),
        "moveCursor(1, 2)": said.MoveCursor(1, 2),
        "point(3)": said.Point(3),
        "leave()": said.Leave(),
        "start()": said.Start(),
        "cancel()": said.Cancel(),
        "pause(true)": said.Pause(True),
        "end(4)": said.End(4),
        "toLobby()": said.ToLobby(),
        "kick(1, true)": said.Kick(1, True),
        "mute(1, false)": said.Mute(1, False),
        "giveUp(4)": said.GiveUp(4),
        "watchAll(true)": said.WatchAll(True),
        "pickTeam(1, 5)": said.PickTeam(1, 5),
        "balanceTeams()": said.BalanceTeams(),
        "setHandicap(1, 20)": said.SetHandicap(1, 20),
        "newSeries()": said.NewSeries(),
        "passHost(2)": said.PassHost(2),
        "carryOn(2)": said.CarryOn(2),
    }
    found = run(
        f"""const say = await load("wire/to_server"), {{ pack }} = await load("wire/msgpack");
        const {{ RULES }} = await load("wire/values"), level = {{ width: 30, height: 16, mines: 99 }};
        return [{", ".join(f"say.{call}" for call in messages)}].map(pack).map(hexOf);"""
    )
    assert [decode_from_client(bytes.fromhex(each)) for each in found] == list(messages.values())
