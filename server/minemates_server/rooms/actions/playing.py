"""A move's way into the match, and the board that a first click waits for."""

from minemates_server.rooms.actions.starting import BoardResult, cancel_job, make_board, open_with
from minemates_server.rooms.events import BoardJob, Step
from minemates_server.rooms.matches.live_match import LiveMatch
from minemates_server.rooms.room import Room
from minemates_server.rooms.roster import Member
from minemates_shared.errors import MinematesError
from minemates_shared.generator.generation import Recipe
from minemates_shared.generator.randomness import SEED_BYTES
from minemates_shared.match.clock import Claim
from minemates_shared.match.record import Op
from minemates_shared.protocol.capabilities import Capability
from minemates_shared.protocol.notices import notice_of
from minemates_shared.protocol.to_client import Preparing, Reason, Refusal
from minemates_shared.protocol.to_server import Move
from minemates_shared.settings.prepared_board import BoardRequest
from minemates_shared.words import phrase


def take_move(room: Room, member: Member, move: Move, step: Step) -> None:
    """A late click and a resend are harmless. Raises for what no client should send."""
    live, player = room.live, member.player
    if live is None or move.match != live.id or live.over:
        return
    if player is None:
        raise Refusal(Reason.OUT_OF_TURN, phrase("You are watching this match."))
    if move.op >= Op.DROPPED or move.cell >= live.board_size:
        raise Refusal(Reason.MALFORMED, phrase("That move is not on the board, or is not a move."))
    expected = live.next_move_of(player)
    if move.number > expected:
        words = phrase("Move {number} came before move {expected}.", number=move.number, expected=expected)
        raise Refusal(Reason.OUT_OF_TURN, words)
    if move.number == expected:
        _play(room, live, player, move, claim_of(member, move), step)


def claim_of(member: Member, move: Move) -> Claim | None:
    if move.ms is None or member.peer is None or Capability.INSTANT not in member.can:
        return None
    member.peer.measure_round_trips()  # only racers who time their moves are worth the pings
    return Claim(move.ms, member.peer.round_trip_ms)


def fire_timer(room: Room, step: Step) -> None:
    if room.live:
        room.live.advance(step)
        room.live.set_timer(step)  # a timer may fire a little early


def report_progress(job: BoardJob, percent: int, room: Room, step: Step) -> None:
    if job is room.job:
        step.broadcast(room.roster, Preparing(percent))


def finish_job(job: BoardJob, result: BoardResult, room: Room, step: Step) -> None:
    if job is not room.job:
        return
    room.job = None
    if not job.first_click:
        open_with(room, result, step)
    elif room.live:
        _lay_mines(room, room.live, result, step)


def _play(room: Room, live: LiveMatch, player: int, move: Move, claim: Claim | None, step: Step) -> None:
    if live.waiting:
        live.waiting.add(player, move)
    elif room.job is None and live.referee.needs_mines(player, move.op, move.cell):
        live.waiting.add(player, move)
        recipe = Recipe(live.header.board.spec(), room.context.random_bytes(SEED_BYTES), move.cell)
        address = next((member.address for member in room.roster if member.player == player), "")
        if result := make_board(
            room, BoardJob(BoardRequest(recipe), first_click=True, address=address), step
        ):
            _lay_mines(room, live, result, step)
    else:
        live.move(player, move, claim, step)


def _lay_mines(room: Room, live: LiveMatch, result: BoardResult, step: Step) -> None:
    if isinstance(result, MinematesError):
        step.broadcast(room.roster, notice_of(result))
        cancel_job(room, step)
        return
    moves = live.waiting.take()
    # The mines protect that one click. If it no longer counts, the next click gets mines of its own.
    clicker, click = moves[0]
    if not live.over and live.referee.needs_mines(clicker, click.op, click.cell):
        live.referee.lay(result)
    for player, move in moves:
        if not live.over:
            _play(room, live, player, move, None, step)
