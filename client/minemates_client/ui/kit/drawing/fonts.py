"""Lays text out as glyph quads, with the system's fonts."""

import subprocess
import sys
from bisect import bisect_right
from functools import cache, lru_cache
from typing import Any, NamedTuple

import pyglet.font

from minemates_client.ui.kit.drawing.quads import QUAD
from minemates_client.ui.kit.drawing.theme import Colour

_FAMILIES = {"win32": "Segoe UI", "darwin": "Helvetica Neue"}
_CJK_FAMILIES = ("Noto Sans CJK SC", "WenQuanYi Micro Hei", "Droid Sans Fallback")
_LONGEST_TEXT = 1000


class Face(NamedTuple):
    pixels: int
    bold: bool


class Fonts:
    """Each size holds a texture, so the caches are bounded."""

    def __init__(self) -> None:
        self._font = lru_cache(maxsize=24)(_load)
        self.width = lru_cache(maxsize=4096)(self._width)
        self.fit = lru_cache(maxsize=1024)(self._fit)
        self.wrap = lru_cache(maxsize=512)(self._wrap)
        self.quads = lru_cache(maxsize=2048)(self._quads)

    def forget(self) -> None:
        self._font.cache_clear()
        self.quads.cache_clear()

    def count_fitting(self, text: str, face: Face, width: float) -> int:
        return max(0, bisect_right(range(len(text) + 1), width, key=lambda n: self.width(text[:n], face)) - 1)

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
                space = rest.rfind(" ", 1, count + 1)
                end = space if space > 0 else count
                lines.append(rest[:end])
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
            quad = QUAD.pack(*corner, right - left, top - bottom, *uv[9:11], *uv[3:5], 0, 0, 0, 1, *colour)
            runs.setdefault(glyph.owner, []).append(quad)
            pen += glyph.advance + place.x_advance
        return [(b"".join(quads), texture) for texture, quads in runs.items()]

    def _glyphs(self, text: str, face: Face) -> list[tuple[Any, Any]]:
        font, text = self._font(face), text[:_LONGEST_TEXT]
        if not text.isprintable():
            text = "".join(char if char.isprintable() else " " * char.isspace() for char in text)
        if not text.isascii() and hasattr(font, "fallbacks") and hasattr(font, "face"):
            _add_fallbacks(font, text)
        return list(zip(*font.get_glyphs(text), strict=False)) if text else []


def _load(face: Face) -> Any:
    family = _FAMILIES.get(sys.platform, "DejaVu Sans")
    return pyglet.font.load(family, face.pixels * 0.75, weight="bold" if face.bold else "normal")


def _add_fallbacks(font: Any, text: str) -> None:
    """Windows and macOS look for another font by themselves. On Linux pyglet has to be told."""
    for char in set(text) - font.glyphs.keys():
        if any(known.face.get_character_index(char) for known in (font, *font.fallbacks)):
            continue
        if family := _family_for(char):
            font.add_fallback(type(font)(family, font.size))


@cache
def _installed_for(block: int) -> tuple[str, ...]:
    """The families that have this block's middle character. Colour fonts have no outlines to scale."""
    pattern = f":charset={128 * block + 65:x}:scalable=true:color=false"
    try:
        found = subprocess.run(
            ["fc-list", "-f", "%{family[0]}\n", pattern], capture_output=True, timeout=2
        ).stdout
    except (OSError, subprocess.SubprocessError):
        found = b""
    families = sorted(
        set(found.decode(errors="ignore").splitlines()), key=lambda name: ("Sans" not in name, name)
    )
    return (*families[:3], *filter(pyglet.font.have_font, _CJK_FAMILIES))


@lru_cache(maxsize=4096)
def _family_for(char: str) -> str | None:
    return next(
        (name for name in _installed_for(ord(char) // 128) if _probe(name).get_character_index(char)), None
    )


@cache
def _probe(family: str) -> Any:
    font: Any = pyglet.font.load(family)
    return font.face
