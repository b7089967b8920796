"""Rules and turns in the forms that the engine reads."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from fogbot import Cell, Turn

from ._checks import coordinate

Turns: TypeAlias = str | Iterable[Sequence[Any]]
"""Pairs of a shot and its answer, or the `moves` of hunts.csv."""
PlainTurn: TypeAlias = tuple[Cell, Any, int | None, int | None, list[Cell] | None]
"""The fields of a `fogbot.Turn`, as the engine gives them."""


def spec_of(game: str, rules: Mapping[str, Any]) -> str:
    """The spec of a game whose `rules` are as a bot is told them."""
    options = {"size": f"{rules['width']}x{rules['height']}"}
    for key, value in rules.items():
        if key not in ("width", "height"):
            options[key] = "+".join(map(str, value)) if isinstance(value, list) else value
    return f"{game}:" + ",".join(f"{key}={value}" for key, value in options.items())


def plain_turns(turns: Turns) -> list[tuple[str | Cell, str]]:
    """Each shot with the text of its answer."""
    if isinstance(turns, str):
        moves = [move.strip() for move in turns.split(";")]
        turns = [move.split(maxsplit=1) for move in moves if move and not move.startswith("claim")]
    return [_plain_turn(turn) for turn in turns]


def _plain_turn(turn: Sequence[Any]) -> tuple[str | Cell, str]:
    try:
        shot, answer, length, ship, cells = Turn(*() if isinstance(turn, str) else turn)
        if not isinstance(shot, str):
            x, y = shot
            shot = coordinate(x), coordinate(y)
        if not isinstance(answer, str):
            answer = ",".join(map(str, answer))
    except (TypeError, ValueError, OverflowError):
        example = '("B-2", "miss"), ((1, 1), "hit") or ("B2", [0, 2, 1, 1])'
        raise ValueError(
            f"{turn!r} is no turn; write a shot and its answer, as in {example}"
        ) from None
    told = [f"{chr(ord('A') + x)}{y + 1}" for x, y in cells or ()] or [str(length or "")]
    told += [] if ship is None else [f"ship {ship}"]
    return shot, " ".join(filter(None, [answer, *told]))
