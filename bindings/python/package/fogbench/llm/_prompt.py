"""What a model is told of the rules and the position."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import pairwise
from string import ascii_uppercase as LETTERS
from typing import Any

from fogbot import Cell, Hunt, Turn

VERSION = 1
"""Raise it with any change to what a model is told, here or in _answer.py, or to how it is read."""

GAMES = {
    "battleship": "You are playing Battleship. A fleet is hidden on a board of {width} columns and "
    "{height} rows. Its ships have these numbers of cells: {fleet}. A shot names one cell, and no "
    "cell may be shot twice. Shoot every cell of every ship, in as few shots as you can.",
    "lap": "You are playing LAP. A hidden board of {width} columns and {height} rows is divided "
    "into {regions} regions, numbered from 1. All have the same number of cells, and may have any "
    "shape whose cells are joined along edges. A shot names a window of 2x2 cells by its two "
    "columns and two rows, and no window may be shot twice. The answer tells how many of its cells "
    "lie in each region, but not which. In place of a shot you may claim the whole board, which "
    "ends the game. A wrong claim loses. Make a right claim, after as few shots as you can.",
}
NUMBERS = ("width", "height", "fleet", "regions")
"""The rules that `GAMES` states. Every other must be in `OPTIONS`."""
OPTIONS = {
    "shape=straight": "Every ship is a straight line, across or down.",
    "shape=bent": "A ship may be straight or bent: any shape whose cells are joined along edges.",
    "touch=any": "Ships may touch each other.",
    "touch=corners": "Ships never share an edge, but may touch at corners.",
    "touch=none": "Ships never touch, not even at corners.",
    "sunk=plain": "The answer is miss, hit, or sunk when the shot takes a ship's last cell.",
    "sunk=length": "The answer is miss, hit, or sunk when the shot takes a ship's last cell. "
    "A sinking also tells the ship's size.",
    "sunk=none": "The answer is miss or hit. You are never told that a ship has sunk.",
    "sunk=cells": "The answer is miss, hit, or sunk when the shot takes a ship's last cell. "
    "A sinking also tells all the ship's cells.",
    "named=yes": "Each hit also tells which ship it struck, by its place in that list, from 0.",
    "shots=salvo": "In each turn you fire one shot for each of your own ships that is afloat. "
    "Each is answered before the next.",
    "hit=again": "After a hit or a sinking you shoot again, before your rival does.",
    "claims=fair": "A claim is right if it has the regions' shapes, however it numbers them, or if "
    "no window could tell it from the hidden board.",
    "claims=exact": "A claim is right only if it has the regions' shapes, however it numbers them.",
}
MARKS = {"miss": "o", "hit": "x", "sunk": "#"}


def describe(hunt: Hunt) -> str:
    """The standard prompt: the rules, the moves so far, the board and the open shots."""
    options = [OPTIONS[option] for option in _options(hunt.rules)]
    moves = [f"{n}. {_told(hunt.game, turn)}" for n, turn in enumerate(hunt.turns, 1)]
    shots = [name_of(hunt.game, shot) for shot in hunt.open_shots()]
    parts = [
        " ".join([GAMES[hunt.game].format(**hunt.rules), *options]),
        "Columns are letters from A at the left, and rows are numbers from 1 at the top.",
        "\n".join(["Your shots so far:", *(moves or ["none"])]),
        # What changes most comes last, since servers reuse the start of an earlier prompt.
        _board(hunt),
        f"Open shots: {' '.join(shots) or 'none'}",
    ]
    return "\n\n".join(parts)


def unstated(game: str, rules: Mapping[str, Any]) -> list[str]:
    """What there are no words for. A model must not be judged by rules that it was not told."""
    return [it for it in _options(rules) if it not in OPTIONS] if game in GAMES else [game]


def name_of(game: str, shot: Cell) -> str:
    """A shot as people write it: B-2, or the window FG-5,6."""
    x, y = shot
    return f"{LETTERS[x : x + 2]}-{y + 1},{y + 2}" if game == "lap" else f"{LETTERS[x]}-{y + 1}"


def _options(rules: Mapping[str, Any]) -> list[str]:
    return [f"{key}={value}" for key, value in sorted(rules.items()) if key not in NUMBERS]


def _told(game: str, turn: Turn) -> str:
    if game == "lap":
        answer = ", ".join(f"{n} in region {at}" for at, n in enumerate(turn.answer, 1) if n)
    else:
        answer = turn.answer + (f", a ship of size {turn.length}" if turn.length else "")
        if turn.cells:
            answer += f", on {' '.join(name_of(game, cell) for cell in turn.cells)}"
        if turn.ship is not None:
            answer += f", ship {turn.ship}"
    return f"{name_of(game, turn.shot)}: {answer}"


def _board(hunt: Hunt) -> str:
    columns = list(LETTERS[: hunt.rules["width"]])
    rows = [str(y + 1) for y in range(hunt.rules["height"])]
    if hunt.game == "lap":
        title = "The windows (. is not shot; digits are the regions of its cells, sorted):"
        columns = [a + b for a, b in pairwise(columns)]
        rows = [f"{a},{b}" for a, b in pairwise(rows)]
        marks = {
            turn.shot: "".join(str(at) * n for at, n in enumerate(turn.answer, 1))
            for turn in hunt.turns
        }
    else:
        title = "The board (. is not shot, o a miss, x a hit, # the hit that sank a ship):"
        marks = {turn.shot: MARKS[turn.answer] for turn in hunt.turns}
    table = [["", *columns]]
    for y, row in enumerate(rows):
        table.append([row, *(marks.get((x, y), ".") for x in range(len(columns)))])
    width = max(len(entry) for line in table for entry in line)
    return "\n".join([title, *(" ".join(entry.rjust(width) for entry in line) for line in table)])
