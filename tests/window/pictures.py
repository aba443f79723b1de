"""Takes the pictures in docs/pictures from real games: `python -m tests.window.pictures`."""

import random
import tempfile
import time
from pathlib import Path

from soak.isolation import run_isolated
from tests.window.desktop import ON_HOST, RIGHT, ROOT, Window, home_of, wire_a_lan


def keep(window, name):
    window.settled("mousemove", 1270, 790)
    window.screenshot().save(ROOT / "docs" / "pictures" / f"{name}.png", optimize=True)


def play(window, pause=0.2):
    """One move at a person's pace, near the last. Returns whether the game goes on."""
    if not window.ask("session.may_move()"):
        return False
    safe, mines = window.analysis()
    width, last = window.ask("mirror.grid.width"), getattr(window, "last", 0)
    nearby = sorted(
        safe + mines, key=lambda c: abs(c % width - last % width) + abs(c // width - last // width)
    )
    window.last = nearby[0]
    window.click(window.last, **({"button": RIGHT} if window.last in mines else {}))
    time.sleep(random.expovariate(1 / pause))
    return True


def player(folder, name, lan):
    return Window(home=home_of(name, folder / name), lan=lan).ready()


async def take_pictures(folder):
    wire_a_lan()
    fox, owl = player(folder, "Fox", ON_HOST), player(folder, "Owl", ())
    fox.press("board:race", "level:expert", "use", "add-bot", "skill:strong")
    owl.sees("2 players")
    keep(owl, "home")
    owl.press(f"join:{fox.ask('session.room.code')}", "ready")
    owl.fill("chat", "best of three?")
    owl.key("Return")
    keep(fox, "lobby")
    fox.press("start")
    fox.until("session.may_move()")
    while fox.ask("mirror.percent") < 58:
        play(fox, 0.1), random.random() < 0.9 and play(owl, 0.1)
    keep(fox, "race")
    while play(fox, 0.07) | play(owl, 0.07):
        pass
    fox.sees("CLEARED OVER TIME", 120)
    fox.control("replay")
    keep(fox, "results")
    fox.press("replay", "position", "play")
    keep(fox, "replay")
    fox.key("Escape")
    fox.press("lobby", "mode:coop", "change-board", "no-guess", "use", "start")
    fox.click(250)
    while fox.ask("mirror.percent") < 55:
        play(fox, 0.1), play(owl, 0.1)
    owl.key("q")
    fox.key("h")
    fox.until("area.hints.hint")
    keep(fox, "coop")
    fox.key("Escape")
    fox.press("settings", "theme:classic", "done")
    keep(fox, "classic")


if __name__ == "__main__":
    from tests.window import pictures

    with tempfile.TemporaryDirectory() as scratch:
        raise SystemExit(run_isolated(pictures.take_pictures, Path(scratch), seconds=500))
