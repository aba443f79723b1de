"""Lays text out as glyph quads, with the system's fonts."""

import time
from bisect import bisect_right
from functools import cache, lru_cache
from itertools import dropwhile
from math import inf
from typing import Any, NamedTuple
from unicodedata import category

import pyglet.font

from minemates_client.platform.current import PLATFORM
from minemates_client.ui.kit.drawing.line_breaks import line_end
from minemates_client.ui.kit.drawing.quads import QUAD
from minemates_client.ui.kit.drawing.theme import Colour
from minemates_shared.errors import MinematesError
from minemates_shared.words import phrase

_LONGEST_TEXT = 1000
_FILLERS = "\u115f\u1160\u3164\uffa0"  # letters by their category, but with nothing to draw
_NOT_LOADED = "\u00a0"  # stands in for a character, and is drawn as a space


class Face(NamedTuple):
    pixels: int
    bold: bool


class _Font:
    def __init__(self, face: Face) -> None:
        weight = "bold" if face.bold else "normal"
        self.system: Any = pyglet.font.load(font_family(), face.pixels * 0.75, weight=weight)
        self.loaded = {*map(chr, range(128)), _NOT_LOADED}  # those that need no other font count as loaded

    def load(self, char: str) -> None:
        if char.isprintable() and char not in _FILLERS:
            PLATFORM.load_glyph(self.system, char)
        self.loaded.add(char)


class Fonts:
    """Each size holds a texture, so the caches are bounded."""

    def __init__(self) -> None:
        self._font = lru_cache(maxsize=32)(_Font)
        self.width = lru_cache(maxsize=4096)(self._width)
        self.fit = lru_cache(maxsize=1024)(self._fit)
        self.wrap = lru_cache(maxsize=512)(self._wrap)
        self.quads = lru_cache(maxsize=2048)(self._quads)
        self.begin(inf)

    def begin(self, allowance_s: float) -> None:
        """Starts a frame, which may spend this long on characters that are new."""
        self._allowance_s = allowance_s
        self.behind = False  # whether some are left for the next frame

    def forget(self) -> None:
        self._font.cache_clear()
        self.quads.cache_clear()

    def loaded(self, text: str, face: Face) -> str:
        """The text, with blanks for the characters that this frame has had no time to load."""
        if text.isascii():
            return text
        font, text = self._font(face), text[:_LONGEST_TEXT]
        if font.loaded.issuperset(text):
            return text
        for char in text:
            if char not in font.loaded and self._allowance_s > 0:
                started = time.perf_counter()
                font.load(char)
                self._allowance_s -= time.perf_counter() - started
        self.behind |= not font.loaded.issuperset(text)
        return "".join(char if char in font.loaded else _NOT_LOADED for char in text)

    def count_fitting(self, text: str, face: Face, width: float) -> int:
        most = 16  # so that each line of a long text doesn't measure all the rest
        while most < len(text) and self.width(text[:most], face) <= width:
            most *= 2
        counts = range(min(most, len(text)) + 1)
        return max(0, bisect_right(counts, width, key=lambda count: self.width(text[:count], face)) - 1)

    def _width(self, text: str, face: Face) -> int:
        return round(sum(glyph.advance + place.x_advance for glyph, place in self._glyphs(text, face)))

    def _fit(self, text: str, face: Face, width: int) -> str:
        if self.width(text, face) <= width:
            return text
        return text[: self.count_fitting(text, face, width - self.width("…", face))].rstrip() + "…"

    def _wrap(self, text: str, face: Face, width: int) -> tuple[str, ...]:
        lines: list[str] = []
        for rest in text[:_LONGEST_TEXT].split("\n"):
            while (count := max(1, self.count_fitting(rest, face, width))) < len(rest):
                end = line_end(rest, count)
                lines.append(rest[:end].rstrip(" "))
                rest = rest[end:].lstrip()
            lines.append(rest)
        return tuple(lines)

    def _quads(self, text: str, face: Face, x: int, baseline: int, colour: Colour) -> list[tuple[bytes, Any]]:
        runs: dict[Any, list[bytes]] = {}
        pen = float(x)
        for glyph, place in self._glyphs(text, face):
            left, bottom, right, top = glyph.vertices
            corner = round(pen + left + place.x_offset), round(baseline - top - place.y_offset)
            uv = glyph.tex_coords
            tint = (255, 255, 255, colour[3]) if glyph.colored else colour  # an emoji keeps its own
            quad = QUAD.pack(*corner, right - left, top - bottom, *uv[9:11], *uv[3:5], 0, 0, 0, 1, *tint)
            runs.setdefault(glyph.owner, []).append(quad)
            pen += glyph.advance + place.x_advance
        return [(b"".join(quads), texture) for texture, quads in runs.items()]

    def _glyphs(self, text: str, face: Face) -> list[tuple[Any, Any]]:
        font, text = self._font(face), drawable(text[:_LONGEST_TEXT])
        for char in set(text) - font.loaded:
            font.load(char)
        return list(zip(*font.system.get_glyphs(text), strict=False)) if text else []


def drawable(text: str) -> str:
    """Without what has no width and nothing to attach to, such as a leading U+FE0F. That crashes a Mac."""
    if text.isascii() and text.isprintable():
        return text
    chars = (char if char.isprintable() else " " * char.isspace() for char in text if char not in _FILLERS)
    return "".join(dropwhile(lambda char: category(char) in ("Mn", "Me"), "".join(chars)))


@cache
def font_family() -> str:
    """pyglet asserts on Windows if a font is missing. fontconfig always finds some sans-serif."""
    for family in PLATFORM.font_families:
        if family == "sans-serif" or pyglet.font.have_font(family):
            return family
    wanted = ", ".join(PLATFORM.font_families)
    raise MinematesError(phrase("The window needs one of these fonts: {fonts}.", fonts=wanted))
