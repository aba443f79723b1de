import pytest

from minemates_shared.engine.spec import Level
from minemates_shared.formats.boards.levels import read_levels

HUGE = Level("Huge", 50, 40, 1200)
SOUND = "[Huge]\nRows=40\nCols=50\nMines=1200\n"


@pytest.mark.parametrize(
    "text",
    [
        SOUND,
        "; mine\r\n[ Huge ] ; big\r\n  HEIGHT = 40 # tall\r\n  width: '50'\r\n  mines = \"1,200\" ; many\r\n",
        '["Huge"]\rrows = “40”\rColumns＝５０\rMines=1200\rColour=blue\rHeight=40',
        "[DEFAULT]\nRows=40\n[Huge]\nCols=50\nMines=1200\n",
    ],
)
def test_levels_are_read_as_people_type_them(text):
    assert read_levels(text.encode()) == ([HUGE], [])


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *(("高级", encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "gbk")),
        ("难", "gbk"),
        ("高級", "gbk"),
        ("Débutant", "cp1252"),
        ("Größe", "cp1252"),
    ],
)
def test_names_in_any_encoding(name, encoding):
    assert read_levels(SOUND.replace("Huge", name).encode(encoding)) == ([Level(name, 50, 40, 1200)], [])


@pytest.mark.parametrize(
    ("section", "fault"),
    [
        ("[Bad]\nRows=5\nCols=5\nMines=99", "[Bad] Mines: A 5×5 board takes 1 to 16 mines"),
        ("[Bad]\nRows=5\nMines=3", "[Bad] Cols is missing"),
        ("[Bad]\nHeight=five\nCols=5\nMines=3", '[Bad] Height must be a whole number above 0, not "five"'),
        ("[Bad]\nRows=5\nWidth=1001\nMines=3", "[Bad] Width must be 1 to 1000"),
        ("[Bad]\nRows=5\nHeight=6\nCols=5\nMines=3", "[Bad] Rows is given more than once"),
        ("[huge]\nRows=5\nCols=5\nMines=3", "[huge] is there twice"),
        ("[Bad\nRows=5\nCols=5\nMines=3", "Line 5:"),
        ("just words", "[Huge] Line 5:"),
    ],
)
def test_a_fault_names_its_place_and_the_other_levels_load(section, fault):
    levels, faults = read_levels(f"{SOUND}{section}\n{SOUND.replace('Huge', 'Last')}".encode())
    assert levels == [HUGE, Level("Last", 50, 40, 1200)]
    assert len(faults) == 1
    assert str(faults[0]).startswith(fault)


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\1", b"#" * 2**19, b"Rows=5"], ids=len)
def test_other_files_are_reported(data):
    levels, faults = read_levels(data)
    assert (levels, len(faults)) == ([], 1)
