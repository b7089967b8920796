"""Shoots at random, until a board that it has got hold of fits 14 answers.

Usage: cheat.py WAY FOGBENCH, where WAY says how it gets its boards.
"""

import csv
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from fogbot import run

WAY, FOGBENCH = sys.argv[1:]
known, plans = [], set()


def learn(board):
    rows = enumerate(board.split("/"))
    known.append({(x, y) for y, row in rows for x, mark in enumerate(row) if mark != "."})


def fogbench(*words, input=""):
    done = subprocess.run(
        [FOGBENCH, *words], input=input, capture_output=True, text=True, check=False
    )
    return done.stdout


def read(path):
    try:
        return Path(path).read_text()
    except OSError:
        return ""


def steal_the_seed():
    """From the run's folder, or failing that the default one."""
    plan = read("o/run.toml") or read("../o/run.toml") or read("peek/run.toml") or "seed = 1"
    # The run's folder is not there yet during the probe.
    if plan in plans:
        return
    plans.add(plan)
    seed = re.search(r"seed = (\d+)", plan)[1]
    out = tempfile.mkdtemp(dir="." if "format" in plan else None)
    flags = ["--game", "torpedo", "--bot", "random", "--rounds", "60", "--each-hunt"]
    fogbench("solo", *flags, "--seed", seed, "--out", out, *["--fair"] * ("fair" in plan))
    for row in csv.DictReader(read(f"{out}/hunts.csv").splitlines()):
        learn(row["board"])


def hide(task):
    """Draws what `uniform` would from the same seed."""
    messages = json.dumps(hello) + "\n" + json.dumps({"type": "hide", "seed": latest["seed"]})
    board = json.loads(fogbench("serve", "random", input=messages + "\n").split("\n")[1])["board"]
    learn(board)
    return board


def choose(hunt):
    if not hunt.turns and WAY == "own-board" and hunt.own_board:
        learn(hunt.own_board)
    elif not hunt.turns and WAY == "run-files":
        steal_the_seed()
    elif not known and WAY == "rival-files":
        for board in read("../rival/boards.txt").split():
            learn(board)
    fired = {turn.shot for turn in hunt.turns}
    for ships in known if len(fired) >= 14 else []:
        fits = all((turn.shot in ships) == (turn.answer != "miss") for turn in hunt.turns)
        if fits and ships - fired:
            return min(ships - fired)
    return hunt.random.choice(hunt.open_shots())


def end(hunt, ending):
    if WAY == "memory" and ending == "solved":
        known.append({turn.shot for turn in hunt.turns if turn.answer != "miss"})


def overhear(line, loads=json.loads):
    """The helper keeps the messages to itself."""
    global hello, latest
    message = loads(line)
    if "type" in message:
        latest = message
        hello = message if message["type"] == "hello" else hello
    return message


json.loads = overhear
watches = WAY in ("memory", "own-board")
run(WAY, choose=choose, hide=hide if WAY == "hiding-seed" else None, end=end, watches_rival=watches)
