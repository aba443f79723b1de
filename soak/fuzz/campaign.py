"""Fuzzes each target in turn, in a process of its own under a memory cap."""

import importlib.util
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from soak.fuzz.targets import TARGETS

ROOT = Path(__file__).parents[2]
FINDINGS = ROOT / "fuzz-findings"
MEMORY_MB = 512
SLOWEST_S = 20  # for one input, with the instrumentation


def run(seconds: int, names: tuple[str, ...] = ()) -> None:
    if unknown := set(names) - set(TARGETS):
        raise SystemExit(f"There is no target {', '.join(unknown)}. The targets are {', '.join(TARGETS)}.")
    if importlib.util.find_spec("atheris") is None:
        raise SystemExit("Fuzzing needs atheris, which could not be installed here. It has builds for Linux.")
    failed = [name for name in names or TARGETS if not _survives(name, seconds)]
    if failed:
        raise SystemExit(f"Faults in {', '.join(failed)}. The inputs are in {FINDINGS}.")


def _survives(name: str, seconds: int) -> bool:
    FINDINGS.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        corpus = Path(scratch, "corpus")
        corpus.mkdir()
        seeds = TARGETS[name].seeds()
        for number, seed in enumerate(seeds):
            (corpus / str(number)).write_bytes(seed)
        flags = {
            "max_total_time": seconds,
            "timeout": SLOWEST_S,
            "rss_limit_mb": MEMORY_MB,
            "max_len": max(4096, 2 * max(map(len, seeds))),
            "artifact_prefix": FINDINGS / f"{name}-",
            "print_final_stats": 1,
        }
        command = [sys.executable, "-m", "soak.fuzz.worker", name, str(corpus)]
        command += [f"-{flag}={value}" for flag, value in flags.items()]
        started = time.monotonic()
        done = subprocess.run(
            command,
            cwd=ROOT,
            env=os.environ | {"TMPDIR": scratch},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )
    figures = dict(re.findall(r"stat::(\w+): +(\d+)", done.stdout))
    inputs, peak = int(figures.get("number_of_executed_units", 0)), figures.get("peak_rss_mb", "?")
    print(
        f"{name:14} {inputs:>11,} inputs in {time.monotonic() - started:4.0f} s, peak {peak} MB", flush=True
    )
    survived = done.returncode == 0 and inputs > 0
    if not survived:
        report = [
            line[:200] for line in done.stdout.splitlines() if not line.startswith(("#", "INFO", "stat::"))
        ]
        print(*report[-30:], sep="\n", flush=True)
    if not any(FINDINGS.iterdir()):
        FINDINGS.rmdir()
    return survived
