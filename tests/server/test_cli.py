import json
import os
import re
import signal
import socket
import subprocess
import sys

import psutil
import pytest

from minemates_client.net.client import Client
from minemates_client.net.events import Lost
from minemates_shared import __version__
from minemates_shared.protocol.to_client import Said
from minemates_shared.protocol.to_server import Say
from soak.server_process import ServerProcess, fetch
from tests.network import FIELD, clear_together, heard, hosting, overhear, refusal_of
from tests.web import scanned

SERVER = [sys.executable, "-m", "minemates_server", "--host=127.0.0.1", "--port=0"]
posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals or limits.")


def run(*flags):
    return subprocess.run([*SERVER, *flags], capture_output=True, text=True, timeout=60)


def test_version():
    assert run("--version").stdout.split()[-1] == __version__


@pytest.mark.parametrize(
    ("flag", "words"),
    [
        ("--port=x", "--port must be a whole number"),
        ("--colour", "No such option"),
        ("--config=missing.toml", "Can't read missing.toml"),
        ("--port={busy}", "is in use"),
        ("--metrics-port={busy}", "another --metrics-port"),
        ("--tls-cert=missing.pem", "Can't read missing.pem"),
        ("--public-url=mines.example.org", "--public-url must be a link"),
        ("--trusted-proxies=nginx", "trusted-proxies"),
        ("--directory=http://:secret@127.0.0.1", "redis://"),
    ],
)
def test_an_error_is_one_plain_line(flag, words):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        result = run(flag.format(busy=busy.getsockname()[1]))
    assert (bool(result.returncode), result.stdout, len(result.stderr.splitlines())) == (True, "", 1)
    assert words in result.stderr
    assert "secret" not in result.stderr


@posix
def test_it_says_where_it_listens_raises_its_file_limit_and_keeps_games_at_home(home):
    with subprocess.Popen(
        ["sh", "-c", 'ulimit -Sn 100; exec "$@"', "sh", *SERVER, "--max-connections=500"],
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            url = server.stdout.readline().removeprefix("Listening on ").strip()
            assert fetch(f"{url.replace('ws', 'http')}/healthz") == "ok\n"
            assert server.stdout.readline() == f"Play at {url.replace('ws', 'http')}/\n"
            assert (home / "server" / "rooms.sqlite3").is_file()
            if sys.platform == "linux":
                assert psutil.Process(server.pid).rlimit(psutil.RLIMIT_NOFILE)[0] > 500
        finally:
            server.kill()
        assert server.stdout.read() == ""


@posix
def test_on_a_terminal_it_prints_its_link_as_a_qr_code(tmp_path):
    terminal, far_end = os.openpty()
    command = [*SERVER, "--public-url=https://mines.example.org"]
    with subprocess.Popen(command, stdout=far_end, stderr=subprocess.PIPE) as server:
        try:
            assert b"Started" in server.stderr.readline()
        finally:
            server.kill()
    os.write(far_end, b"END\n")
    with open(terminal, encoding="utf-8") as screen:
        listening, link, *code = iter(screen.readline, "END\n")
    os.close(far_end)
    assert listening.startswith("Listening on") and link == "Play at https://mines.example.org/\n"
    rows = [re.fullmatch("\x1b\\[97;40m(.*)\x1b\\[0m\n", line)[1] for line in code]
    halves = [[char in unlit for char in row] for row in rows for unlit in (" ▄", " ▀")]
    side = len(rows[0])
    dark = {(x, y) for y in range(side) for x in range(side) if halves[y][x]}
    assert scanned(dark, side, tmp_path) == "https://mines.example.org/"


@posix
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
async def test_a_signal_tells_the_players_and_ends_cleanly(tmp_path, number):
    async with ServerProcess(tmp_path) as server, hosting(server.address, FIELD) as ada:
        events = overhear(ada)
        server.process.send_signal(number)
        assert "The server is stopping" in (await heard(ada, events, Lost)).why
        assert await server.process.wait() == 0
        assert server.log.endswith("INFO    Stopped\n")
        assert "Traceback" not in server.log


@pytest.mark.parametrize("style", ["text", "json"])
async def test_logs_metrics_and_data_hold_no_secret_and_no_control_character(tmp_path, style):
    options = {"password": "open-sesame", "log_level": "debug", "log_format": style, "metrics_port": 0}
    keys = {"server_password": "open-sesame", "room_password": "knock-knock"}
    async with ServerProcess(tmp_path, **options) as server:
        async with hosting(
            server.address, FIELD, name="A\x1b[2J\nda", token=b"sixteen-secret-b", **keys
        ) as ada:
            await refusal_of(Client(ada.invite, "Lin", server_password="wrong-sesame"))
            events = overhear(ada)
            ada.send(Say("private chat"))
            await heard(ada, events, Said)
            await clear_together(ada)
            metrics = await server.metrics()
            await server.kill()
    kept = (
        b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()) + repr(metrics).encode()
    )
    assert [word for word in (b"sesame", b"knock", b"sixteen", b"private chat") if word in kept] == []
    assert "\x1b" not in server.log
    assert f"A[2J da joined room {ada.invite.room} from 127.0.0.1" in server.log
    if style == "json":
        assert ada.invite.room in [json.loads(line).get("room") for line in server.log.splitlines()]
    expected = {
        "rooms": 1,
        "members_online": 1,
        "saving": 1,
        "cells": 20,
        "refusals_total:server_password": 1,
    }
    assert {name: metrics[f"minemates_{name}"] for name in expected} == expected
    assert metrics["minemates_messages_total"] > 5
