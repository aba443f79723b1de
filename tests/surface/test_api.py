"""docs/api.md is the promise, so its examples and its names are checked against the code."""

import asyncio
import re
import subprocess
import sys
from pathlib import Path

import pytest

import minemates_client.api
import minemates_shared.api
from minemates_client.api import Mode, RandomBoard
from tests.network import address_of, hosting, serving

PAGE = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")
*PLAIN_EXAMPLES, BOT = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


@pytest.mark.parametrize("example", PLAIN_EXAMPLES, ids=["boards", "solver"])
def test_the_examples_run(example):
    exec(example, {})


def test_every_exported_name_is_documented():
    names = [*minemates_shared.api.__all__, *minemates_client.api.__all__]
    assert [name for name in names if not re.search(rf"`{name}\b", PAGE)] == []


async def run_bot(invite):
    command = [sys.executable, "-c", BOT, str(invite)]
    return (
        await asyncio.to_thread(subprocess.run, command, capture_output=True, text=True, check=True)
    ).stdout


async def test_the_bot_clears_a_board_in_its_own_room():
    async with serving() as server:
        assert (await run_bot(address_of(server))).startswith("Example cleared")


async def test_the_bot_wins_a_race_in_someone_elses():
    async with serving() as server, hosting(address_of(server), RandomBoard(9, 9, 10), Mode.RACE) as ada:
        bot = asyncio.create_task(run_bot(ada.invite))
        await ada.until(lambda: any(member.ready for member in ada.room.members))
        ada.start()
        match = await ada.next_match()
        await ada.until(lambda: match.standings[1].percent == 100)
        # Leaving forfeits, which ends the race.
        await ada.__aexit__()
        assert (await bot).startswith("Example cleared")
