"""The window's colours and the players' marks, as a style sheet."""

from collections.abc import Iterator
from dataclasses import fields

from minemates_shared.look.palettes import DARK, LIGHT, Colour, Palette
from minemates_shared.look.shapes import MARKS, hole_of, outline_of


def theme_css() -> str:
    shapes = "".join(f"--shape-{mark}:{_polygon(mark)};" for mark in range(MARKS))
    rules = [
        f":root{{color-scheme:dark;{''.join(_variables(DARK))}{shapes}}}",
        f"@media (prefers-color-scheme:light){{:root{{color-scheme:light;{''.join(_variables(LIGHT))}}}}}",
        *(f".player-{n}{{--player:var(--player-{n});--shape:var(--shape-{n})}}" for n in range(MARKS)),
    ]
    return "\n".join(rules) + "\n"


def _variables(palette: Palette) -> Iterator[str]:
    colours: dict[str, Colour] = {
        field.name.replace("_", "-"): getattr(palette, field.name)
        for field in fields(palette)
        if field.type is Colour
    }
    colours |= {f"number-{number}": colour for number, colour in enumerate(palette.numbers, 1)}
    colours |= {f"player-{mark}": palette.player(mark) for mark in range(MARKS)}
    return (f"--{name}:#{bytes(colour[:3]).hex()};" for name, colour in colours.items())


def _polygon(mark: int) -> str:
    points = outline_of(mark)
    if hole := hole_of(mark):
        # The way to the hole is also the way back, so it leaves no line.
        points = [*points, points[0], *hole, hole[0]]
    return f"polygon(evenodd,{','.join(f'{x:.1f}% {y:.1f}%' for x, y in points)})"
