"""Boards whose one opening is a thin corridor, which is the hardest kind to flood quickly."""

from collections.abc import Callable, Iterable

from minemates_shared.engine.grid import Grid
from minemates_shared.engine.layout import Layout

_Place = tuple[int, int]
_PITCH = 4  # a corridor of zeros, the numbers on both sides of it, and a wall of mines


def upright(side: int) -> Iterable[_Place]:
    for turn, x in enumerate(range(1, side, _PITCH)):
        yield from _there_or_back(turn, [(x, y) for y in range(side)])


def level(side: int) -> Iterable[_Place]:
    return ((y, x) for x, y in upright(side))


def zigzag(side: int) -> Iterable[_Place]:
    """Upright, and no three zeros are in a line."""
    for turn, x in enumerate(range(1, side - 1, _PITCH + 1)):
        yield from _there_or_back(turn, [(x + y % 2, y) for y in range(side)])


def diagonal(side: int) -> Iterable[_Place]:
    for turn, total in enumerate(range(4, 2 * side - 5, _PITCH + 3)):
        columns = range(max(total - side + 1, 0), min(total + 1, side))
        yield from _there_or_back(turn, [(x, total - x) for x in columns])


def spiral(side: int) -> Iterable[_Place]:
    for low in range(0, side // 2 - _PITCH, _PITCH):
        high = side - 1 - low
        yield from ((high, low), (high, high), (low, high), (low, low + _PITCH))


def hilbert(side: int) -> Iterable[_Place]:
    """A curve that turns all the time, and in every direction."""
    places, size = [(0, 0)], 1
    while size * _PITCH < side:
        places = [
            *((y, x) for x, y in places),
            *((x, y + size) for x, y in places),
            *((x + size, y + size) for x, y in places),
            *((2 * size - 1 - y, size - 1 - x) for x, y in places),
        ]
        size *= 2
    return ((min(x * _PITCH, side - 1), min(y * _PITCH, side - 1)) for x, y in places)


MAZES = (upright, level, zigzag, diagonal, spiral, hilbert)


def maze(side: int, route: Callable[[int], Iterable[_Place]]) -> Layout:
    """Mines fill whatever the corridor through the route's places doesn't need."""
    grid = Grid(side, side)
    mines = bytearray(b"\1") * grid.size
    places = iter(route(side))
    x, y = next(places)
    for to_x, to_y in places:
        while (x, y) != (to_x, to_y):
            x, y = x + (to_x > x) - (to_x < x), y + (to_y > y) - (to_y < y)
            left, right = max(x - 1, 0), min(x + 2, side)
            for row in range(max(y - 1, 0), min(y + 2, side)):
                mines[row * side + left : row * side + right] = bytes(right - left)
    # Three mines hide a corner, so that the opening doesn't end the match.
    mines[0], mines[1], mines[side], mines[side + 1] = 0, 1, 1, 1
    return Layout.from_mask(grid, bytes(mines))


def _there_or_back(turn: int, places: list[_Place]) -> list[_Place]:
    return places[::-1] if turn % 2 else places
