import re
from pathlib import Path

from minemates_shared.engine.spec import Level
from minemates_shared.formats.boards.levels import read_levels
from minemates_shared.formats.recognition import read_content
from minemates_shared.match.replaying import restore

MANUAL = (Path(__file__).parents[3] / "docs" / "formats.md").read_text(encoding="utf-8")


def example(heading):
    return re.search(rf"# {heading}\n.*?```\w*\n(.*?)```", MANUAL, re.S)[1].encode()


def test_the_examples_in_the_manual_load():
    board = read_content(example("Text maps")).content
    assert (board.name, board.start, board.layout().mine_count) == ("Little cross", 0, 5)
    assert restore(read_content(example("Text games")).content).ms == 12_500
    assert read_levels(example("Levels")) == ([Level("Huge", 50, 40, 400)], [])
