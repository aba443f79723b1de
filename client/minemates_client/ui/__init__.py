"""The window. Only this package and `platform` import pyglet."""

import pyglet

pyglet.options.debug_gl = False  # it checks for an error after every call
pyglet.options.shadow_window = False  # there is only ever one window
