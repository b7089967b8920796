#!/usr/bin/env python3
"""Compares the round trips a second of a trivial outside bot with those of a bare line echo.

It also takes the cost of --sandbox and --fair.

Both are compiled programs from round_trips.rs, and so is the echo's driver. Everything runs on one
CPU and is counted in CPU time, so that other work on the machine moves the figures little.
"""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from measure import build, cost_of, played, read_csv, run, show

ROUNDS = 2000
REPEATS = 3
PLAIN = "--seed=1"
BOTS = ["density", "parity:hider=edges", "random"]
TOURNEY = ["tourney", "--game=classic", "--rounds=20000", *(f"--bot={bot}" for bot in BOTS)]


def trivial_bot(folder: Path) -> tuple[Path, list[str]]:
    """Compiles the program into `folder`, and gives the arguments of a solo run of it."""
    program, source = folder / "round_trips", Path(__file__).with_suffix(".rs")
    subprocess.run(["rustc", "--edition=2024", "-O", source, "-o", program], check=True)
    bot = f"trivial=exec:{shlex.quote(str(program))} bot"
    return program, ["solo", "--game=classic", "--bot", bot, f"--rounds={ROUNDS}", "--threads=1"]


def round_trips(binary: Path) -> None:
    """Prints the best of a few turns of each, taken alternately."""
    with tempfile.TemporaryDirectory() as folder, one_cpu():
        program, solo = trivial_bot(Path(folder))
        bot_rate = echo_rate = 0.0
        for _ in range(REPEATS):
            with played(binary, solo) as (cost, results):
                moves = int(read_csv(results / "timing.csv")[0]["moves"])
            echo = run([program, "drive", str(moves), program, "echo"])
            bot_rate, echo_rate = max(bot_rate, moves / cost.cpu), max(echo_rate, moves / echo.cpu)
    show("bare line echo over pipes", f"{echo_rate:,.0f} round trips/s")
    share = f"{bot_rate / echo_rate:.0%} of the echo's (target: 50%)"
    show("trivial outside bot", f"{bot_rate:,.0f} round trips/s", share)


def contest_costs(binary: Path) -> None:
    """Prints what the two guards of a contest cost, from the best of a few alternate turns."""
    guards = ["--sandbox"] if shutil.which("bwrap") else []
    with tempfile.TemporaryDirectory() as folder, one_cpu():
        _, solo = trivial_bot(Path(folder))
        rates = dict.fromkeys([PLAIN, *guards], 0.0)
        for flag in 2 * REPEATS * list(rates):
            with played(binary, [*solo, flag]) as (_, results):
                # A sandbox's CPU time does not reach its parents, but the run counts it here.
                row = read_csv(results / "timing.csv")[0]
            rates[flag] = max(rates[flag], int(row["moves"]) / float(row["cpu_seconds"]))
        plain = rates.pop(PLAIN)
        for flag, rate in rates.items():
            share = f"{rate / plain:.0%} of its own without (target: 90%)"
            show(f"trivial outside bot, {flag}", f"{rate:,.0f} round trips/s", share)
        turns = [
            [cost_of(binary, [*TOURNEY, *flags]).cpu for flags in ([], ["--fair"])]
            for _ in range(REPEATS)
        ]
    usual, fair = (min(costs) for costs in zip(*turns, strict=True))
    show("built-in bots, --fair", f"{fair:.2f} CPU-s", f"{fair / usual:.2f} times the usual")


@contextmanager
def one_cpu() -> Iterator[None]:
    """Keeps this process and its children on one CPU, where the system allows it."""
    if sys.platform != "linux":
        yield
        return
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(allowed)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


if __name__ == "__main__":
    fogbench = Path(sys.argv[1]) if sys.argv[1:] else build()
    round_trips(fogbench)
    contest_costs(fogbench)
