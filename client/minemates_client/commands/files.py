"""The commands that work on boards and files, and need no display."""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path

import click
from msgspec.structs import replace

from minemates_client.commands.board_options import DEFAULT_BOARD, BoardChoice, board_options
from minemates_client.commands.reports import board_facts, board_text, game_json, game_text
from minemates_client.store.files import format_of, read_file, save_file
from minemates_shared.engine.grid import Grid
from minemates_shared.errors import InvalidSettings, MinematesError
from minemates_shared.formats.decoding import quoted
from minemates_shared.generator.generation import Recipe, generate, start_for
from minemates_shared.generator.randomness import SEED_BYTES
from minemates_shared.settings.board import BoardSource, CodedBoard, MapBoard, RandomBoard, describe
from minemates_shared.settings.mode import Mode
from minemates_shared.settings.prepared_board import PreparedBoard, recipe_for
from minemates_shared.words import Phrase, nphrase, phrase

_FILE = click.Path(path_type=Path, readable=False)
_MOST_REPEATS = 1000
_json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")


@click.command()
@board_options
@click.option("--start", metavar="X,Y", help="The first click, counted from 0,0 at the top left.")
@click.option("--count", type=click.IntRange(min=1), default=1, metavar="N", help="Print N different boards.")
@_json_option
def board(board: BoardChoice, start: str | None, count: int, as_json: bool) -> None:
    """Print a board and its code."""
    source = board.source_or(DEFAULT_BOARD)
    name = source.name if isinstance(source, MapBoard) else ""
    difficulty = describe(source, Mode.SOLO).difficulty
    for number, prepared in enumerate(_boards(source, start, count)):
        if as_json:
            click.echo(json.dumps(board_facts(prepared, difficulty)))
        else:
            click.echo("\n" * bool(number) + board_text(prepared, name), nl=False)


@click.command()
@click.argument("file", type=_FILE)
@_json_option
def inspect(file: Path, as_json: bool) -> None:
    """Describe a map, a saved game or a replay."""
    content, dropped = read_file(file)
    _warn(*dropped)
    if isinstance(content, MapBoard):
        prepared = PreparedBoard(content.layout(), content.start)
        click.echo(
            json.dumps(board_facts(prepared)) if as_json else board_text(prepared, content.name).rstrip("\n")
        )
    elif as_json:
        for piece in game_json(content):
            click.echo(piece, nl=False)
    else:
        click.echo(game_text(content).rstrip("\n"))


@click.command()
@click.argument("source", metavar="IN", type=_FILE)
@click.argument("target", metavar="OUT", type=_FILE)
def convert(source: Path, target: Path) -> None:
    """Convert a map or a game to .mines, .txt, .mbf or .rawvf.

    IN is known by its content, and OUT by its extension.
    """
    format_of(target)
    if not os.path.isdir(target.parent):
        raise MinematesError(
            phrase(
                "Can't write {path}: there is no folder {folder}.",
                path=str(target),
                folder=str(target.parent),
            )
        )
    content, dropped = read_file(source)
    _warn(*dropped, *save_file(target, content))


def _warn(*sentences: Phrase | str) -> None:
    for sentence in sentences:
        click.echo(str(sentence), err=True)


def _boards(source: BoardSource, start_text: str | None, count: int) -> Iterator[PreparedBoard]:
    info = describe(source, Mode.SOLO)
    start = None if start_text is None else _cell(start_text, info.grid)
    if count > 1 and not isinstance(source, RandomBoard):
        raise InvalidSettings(phrase("A board code or a map is one board, so it can't go with --count."))
    if isinstance(source, MapBoard):
        start = source.start if start is None else start
        describe(replace(source, start=start), Mode.SOLO)
        yield PreparedBoard(source.layout(), start)
        return
    first = recipe_for(source, info, os.urandom(SEED_BYTES))
    if isinstance(source, CodedBoard) and start not in (None, first.start):
        x, y = info.grid.xy(first.start)
        raise InvalidSettings(
            phrase("This board code starts at {x},{y}, so it can't go with another --start.", x=x, y=y)
        )
    yield from _different_boards(first, start, count)


def _different_boards(recipe: Recipe, start: int | None, count: int) -> Iterator[PreparedBoard]:
    """The recipe's own board, then those of seeds that follow from its seed."""
    spec = recipe.spec
    seen: set[bytes] = set()
    repeats = 0
    while len(seen) < count:
        if start is not None:
            recipe = Recipe(spec, recipe.seed, start)
        layout = generate(recipe)
        digest = hashlib.sha256(layout.numbers).digest()
        repeats = repeats + 1 if digest in seen else 0
        if repeats == _MOST_REPEATS:
            raise InvalidSettings(
                nphrase(
                    "These settings gave only {count:,} different board.",
                    "These settings gave only {count:,} different boards.",
                    len(seen),
                )
            )
        if not repeats:
            seen.add(digest)
            yield PreparedBoard.of(recipe, layout)
        seed = hashlib.shake_256(b"next" + recipe.seed).digest(SEED_BYTES)
        recipe = Recipe(spec, seed, start_for(spec.grid, seed))


def _cell(text: str, grid: Grid) -> int:
    found = re.fullmatch(r"\s*([0-9]{1,9})\s*,\s*([0-9]{1,9})\s*", text)
    if found is None or not grid.contains(int(found[1]), int(found[2])):
        last = f"{grid.width - 1},{grid.height - 1}"
        raise InvalidSettings(
            phrase("--start takes a cell from 0,0 to {last}, not {text}.", last=last, text=quoted(text))
        )
    return grid.cell(int(found[1]), int(found[2]))
