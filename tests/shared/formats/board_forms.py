"""Ways in which people write a board."""

import json

from minemates_shared.engine.cells import MINE
from tests.boards import layout_of

BOARD = layout_of(".*.....\n.......\n*..**..\n.......\n.......\n")
KEYCAPS = [f"{number}\ufe0f\u20e3" for number in range(9)]
NAMES = [f":{word}:" for word in ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")]


def cells(layout, mine, safe):
    """`safe` is one symbol, or one for each number."""
    safe = [safe] * 9 if isinstance(safe, str) else safe
    flat = [mine if number == MINE else safe[number] for number in layout.numbers]
    width = layout.grid.width
    return [flat[first : first + width] for first in range(0, len(flat), width)]


def digits(zero="0"):
    return [zero, *"12345678"]


def joined(gap="", cell="{}", row="{}", top="", bottom="", end="\n"):
    def write(rows):
        labelled = (
            row.format(gap.join(map(cell.format, line)), n=at + 1, z=at, a=chr(65 + at))
            for at, line in enumerate(rows)
        )
        return top + end.join(labelled) + bottom + "\n"

    return write


SYMBOLS = [
    ("*", "."), ("X", "o"), ("M", "E"), ("B", "_"), ("#", "."), ("*", "#"), ("@", "~"), ("O", "."),
    ("1", "0"),
    ("＊", "．"), ("●", "○"), ("■", "□"), ("💣", "⬜"), ("💥", "🟦"), ("⬛", "⬜"), ("🟥", "🟩"),
    ("雷", "口"),
    ("*", digits()), ("9", digits()), ("Q", digits(".")), ("#", digits("-")),
    ("🐸", KEYCAPS), ("F", digits()),
    ("💣", ["⬛", *KEYCAPS[1:]]), ("Ｘ", list("０１２３４５６７８")), ("●", list("⓪①②③④⑤⑥⑦⑧")),
    (":bomb:", NAMES), (":boom:", [":white_large_square:", *NAMES[1:]]),
    ("<:mine:1234567890>", [f"<:ms_{n}:98765{n}>" for n in range(9)]),
]  # fmt: skip
WRAPPINGS = {
    "bare": joined(),
    "spaces": joined(" "),
    "wide spaces": joined("\u3000"),
    "tabs": joined("\t"),
    "quoted CSV": joined(",", '"{}"'),
    "semicolons, with a margin": joined(";", row=";{};", top="sep=;\n;;;;;;;;\n"),
    "fence in a message": joined(top="try this one:\n```text\n", bottom="\n```\ngood luck!"),
    "inline code": joined(row="`{}`"),
    "quotation": joined(" ", row="> {}"),
    "spoilers": joined(cell="||{}||"),
    "spoilers under a bot's heading": joined(" ", "|| {} ||", top="**Minesweeper** (7x5, 4 mines)\n"),
    "a spoiler a row": joined(row="||{}||"),
    "Reddit's spoilers, double spaced": joined(" ", ">!{}!<", end="\n\n"),
    "rows and columns": joined(top="5 7\n", bottom="\n0 0"),
    "size and mines": joined(" ", top="7x5x4\n"),
    "size on three lines": joined(top="7\n5\n4\n"),
    "headings": joined(top="Width: 7\nHeight: 5\nMines: 4\n\n"),
    "labels": joined(" ", row="{n} {}", top="  A B C D E F G\n"),
    "labels from 0": joined(" ", row="{z} | {}", top="    0 1 2 3 4 5 6\n"),
    "labels in a sheet": joined(",", row="{a},{}", top=",1,2,3,4,5,6,7\n"),
    "frame": joined(row="│{}│", top="┌───────┐\n", bottom="\n└───────┘"),
    "brackets": joined(cell="[{}]"),
    "lists of strings": lambda rows: json.dumps(rows, ensure_ascii=False),
    "list of rows": lambda rows: json.dumps(list(map("".join, rows)), ensure_ascii=False, indent=2),
    "slashes": joined(end="/"),
}
