"""The window. Only this package and `platform` import pyglet."""

import sys

import pyglet

pyglet.options.debug_gl = False  # it checks for an error after every call
pyglet.options.shadow_window = False  # there is only ever one window
# The game draws its own pictures, and pyglet's search for this decoder's libraries slows the start.
sys.modules["pyglet.image.codecs.gdkpixbuf2"] = None  # type: ignore[assignment]
