"""Runs in the game's process, and notes what each frame showed and which sounds were asked for."""

from itertools import pairwise

from minemates_shared.engine.cells import is_open

FRAMES = []  # the moves made so far, the cells drawn open, and the texts
SOUNDS = []
MOVES = []


def record(window):
    """Call it in the lobby."""
    room, render = window.app.screen, window.render
    session = room.connection.session
    move = session.move

    def noting_move(op, cell):
        made = move(op, cell)
        MOVES.extend([cell] * made)
        return made

    def noting_render():
        render()
        if room.shows_a_board:
            tiles = room.area.renderer.tiles
            opened = frozenset(cell for cell, tile in enumerate(tiles) if is_open(tile))
            FRAMES.append((len(MOVES), opened, window.ui.paint.texts))

    session.move, window.render = noting_move, noting_render
    window.app.sounds.play = lambda sound: SOUNDS.append(sound.name)


def first_frame_after_the_last_move():
    return next((sorted(opened) for moves, opened, texts in FRAMES if moves == len(MOVES)), None)


def taken_back():
    return sorted({cell for before, after in pairwise(FRAMES) for cell in before[1] - after[1]})


def clocks_since(move):
    """The top bar's clock is the only text with just tenths."""
    shown = (text for moves, opened, texts in FRAMES if moves >= move for text in texts)
    return [text for text in shown if len(text) == 6 and text[1] + text[4] == ":."]
