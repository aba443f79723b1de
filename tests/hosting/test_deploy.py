"""The unit and the image, as far as they can be checked without systemd running or a container engine."""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from minemates_client.net.client import Client
from minemates_client.net.invite import Invite
from soak.isolation import ROOT
from soak.server_process import free_port
from tests.needs import need
from tests.network import FIELD, clear_together, hosting
from tests.web import load_page

DEPLOY = ROOT / "deploy"
UNIT = (DEPLOY / "minemates@.service").read_text().replace("/opt/minemates", sys.prefix)
STEPS = re.findall(r"^([A-Z]+) (.*)", (DEPLOY / "Dockerfile").read_text().replace("\\\n", ""), re.MULTILINE)
IMAGE = dict(STEPS)
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="These deployments are for Linux.")


@asynccontextmanager
async def started(command, environment):
    """Plays a game on it, and at the end stops it as systemd and Docker do."""
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True, cwd="/") as server:
        try:
            address = Invite.parse((await asyncio.to_thread(server.stdout.readline)).split()[-1])
            async with hosting(address, FIELD) as ada, Client(ada.invite, "Lin") as lin:
                await clear_together(ada, lin)
                await load_page(address, f"/{ada.invite.room}")
                yield ada
            server.terminate()
            assert await asyncio.to_thread(server.wait) == 0
        finally:
            server.kill()


def test_systemd_accepts_the_unit_and_rates_it_well_confined(tmp_path):
    analyze, unit = need("systemd-analyze", "systemd"), tmp_path / "minemates@A.service"
    unit.write_text(UNIT)
    verdict = subprocess.run([analyze, "verify", "--man=no", unit], capture_output=True, text=True)
    assert (verdict.returncode, [line for line in verdict.stderr.splitlines() if "minemates" in line]) == (
        0,
        [],
    )
    subprocess.run([analyze, "security", "--offline=true", "--threshold=20", unit], check=True)


async def test_the_units_command_starts_its_shard(tmp_path):
    line = re.search("^ExecStart=(.*)", UNIT, re.MULTILINE)[1].replace("%i", "B")
    folders = {"CREDENTIALS_DIRECTORY": str(DEPLOY), "STATE_DIRECTORY": str(tmp_path)}
    async with started(["/bin/sh", "-c", f"exec {line}"], {**folders, "MINEMATES_PORT": "0"}) as ada:
        assert ada.invite.room[0] == "B"
        assert (tmp_path / "rooms.sqlite3").is_file()


@pytest.mark.timeout(600)
async def test_the_images_steps_install_a_server_that_starts_and_is_healthy(tmp_path):
    def moved(text):
        return re.sub("/opt/|/var/lib/", lambda folder: f"{tmp_path}{folder[0]}", text)

    user, group = IMAGE["USER"].split(":")
    assert int(user) > 0
    passed_on = {
        k: v for k, v in os.environ.items() if re.match("PIP_|SSL_|HOME$|.*_PROXY$", k, re.IGNORECASE)
    }
    building = {**passed_on, "PATH": f"{Path(sys.base_prefix, 'bin')}:{os.defpath}", "PIP_NO_COMPILE": "0"}
    for step, text in STEPS:
        if step == "COPY":
            *sources, target = moved(text).split()
            for source in sources:
                assert f"!{source}\n" in (DEPLOY / "Dockerfile.dockerignore").read_text()
                Path(target).mkdir(parents=True, exist_ok=True)
                if (ROOT / source).is_dir():
                    shutil.copytree(ROOT / source, target, dirs_exist_ok=True)
                else:
                    shutil.copy(ROOT / source, target)
        elif step == "RUN":
            as_me = moved(text).replace(f"-o {user} -g {group} ", "")
            subprocess.run(as_me, shell=True, check=True, env=building, cwd=tmp_path)

    environment = dict(pair.split("=") for pair in moved(IMAGE["ENV"]).split())
    environment |= {"MINEMATES_HOST": "127.0.0.1", "MINEMATES_PORT": str(free_port())}
    health_check = json.loads(moved(IMAGE["HEALTHCHECK"].partition("CMD")[2]))
    async with started(json.loads(moved(IMAGE["ENTRYPOINT"])), environment):
        assert subprocess.run(health_check, env=environment).returncode == 0
        assert Path(moved(IMAGE["VOLUME"]), "rooms.sqlite3").is_file()
    assert subprocess.run(health_check, env=environment, capture_output=True).returncode == 1


def test_the_compose_file_agrees_with_the_image():
    compose = (DEPLOY / "compose.yaml").read_text()
    assert f":{IMAGE['VOLUME']}\n" in compose
    assert f':{IMAGE["EXPOSE"]}"' in compose
