"""Chooses the platform. Importing this imports neither pyglet nor another system's code."""

import sys

from minemates_client.platform.base import Platform

PLATFORM: Platform
if sys.platform == "win32":
    from minemates_client.platform.windows import Windows

    PLATFORM = Windows()
elif sys.platform == "darwin":
    from minemates_client.platform.macos import MacOS

    PLATFORM = MacOS()
else:
    from minemates_client.platform.x11 import X11

    PLATFORM = X11()
