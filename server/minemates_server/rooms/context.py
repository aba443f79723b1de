"""What all the rooms of one server share."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass

from minemates_server.config.options import Options
from minemates_server.limits import CellBudget


@dataclass(slots=True)
class House:
    options: Options
    budget: CellBudget
    dedicated: bool = True  # False inside a player's window, whose host and saves never lapse
    saving: bool = True
    random_bytes: Callable[[int], bytes] = secrets.token_bytes
    date: Callable[[], float] = time.time
