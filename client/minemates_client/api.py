"""The public network client, as docs/api.md describes it. Every other module here is internal."""

from minemates_client.net.client import Client
from minemates_shared.protocol.to_server import NewRoom
from minemates_shared.settings.board import CodedBoard, RandomBoard
from minemates_shared.settings.mode import Mode
from minemates_shared.settings.rules import Rules

__all__ = ["Client", "CodedBoard", "Mode", "NewRoom", "RandomBoard", "Rules"]
