"""Speaks fogbench's bot protocol, so that a Python bot is only its strategy.

Copy this file next to your bot. It needs Python 3.9 or later and nothing else.

    from fogbot import run

    run("random", choose=lambda hunt: hunt.random.choice(hunt.open_shots()))

`print` goes to the bot's log. An exception forfeits the hunt, and its traceback is shown.
"""

from __future__ import annotations

import json
import marshal
import os
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from random import Random
from typing import Any, NamedTuple, TextIO, TypeVar

Cell = tuple[int, int]
"""(x, y) from (0, 0) at the top left. A LAP window is its top-left cell."""

Message = dict[str, Any]
T = TypeVar("T", bound="Task")


class Turn(NamedTuple):
    """A shot with its answer."""

    shot: Cell
    answer: Any
    """In Battleship "miss", "hit" or "sunk"; in LAP, the count of cells in each region."""
    length: int | None = None
    """The size of the ship that sank, if the rules tell it."""
    ship: int | None = None
    """Under named=yes, the struck ship's place in the fleet."""
    cells: list[Cell] | None = None
    """Under sunk=cells, the cells of the ship that sank."""


@dataclass
class Task:
    """What a hider knows."""

    game: str
    rules: dict[str, Any]
    params: dict[str, Any]
    """The bot's `params` from the config."""
    random: Random
    """Draw all chance from this, and a run repeats from its seed."""
    series: dict[str, Any] = field(default_factory=dict, init=False)
    """Yours to use until the series ends, for hiding and seeking. Outside a series it is new."""
    note: str | None = field(default=None, init=False)
    """Words to keep with this move or board. They are sent with the reply, and then cleared."""
    usage: dict[str, Any] = field(default_factory=Counter, init=False)
    """What it cost, as numbers by name: `usage["calls"] += 1`. Sent and cleared like `note`."""


@dataclass
class Hunt(Task):
    """What a seeker knows. Each hunt has a new one."""

    turns: list[Turn] = field(default_factory=list)
    memory: dict[str, Any] = field(default_factory=dict)
    """Yours to use until the hunt ends."""
    rival_turns: list[Turn] = field(default_factory=list)
    """This and the rest are filled in only for a watcher, in a game with a rival."""
    own_board: str | None = None
    starts: bool | None = None
    won: bool | None = None
    """In a series, `end` finds here whether the game was won."""
    id: str | None = None
    """For a costly bot, a name of this hunt that is the same when a run is resumed."""

    def open_shots(self) -> list[Cell]:
        """The shots that may still be fired in Battleship or LAP, row by row."""
        margin = 1 if self.game == "lap" else 0
        width, height = self.rules["width"] - margin, self.rules["height"] - margin
        fired = {turn.shot for turn in self.turns}
        return [(x, y) for y in range(height) for x in range(width) if (x, y) not in fired]


class Claim(NamedTuple):
    """The move that names the whole board, as in Claim("1122/1122/3344/3344")."""

    board: str


class Resign(NamedTuple):
    """The move that gives the hunt up. It loses the game, but is no failure."""

    why: str


class Pause(Exception):
    """Raise it for trouble that is not the bot's. The run stops unscored, and can be resumed."""


def run(
    name: str,
    *,
    choose: Callable[[Hunt], Cell | Claim | Resign] | None = None,
    hide: Callable[[Task], str] | None = None,
    end: Callable[[Hunt, str], None] | None = None,
    game: str | None = None,
    version: str | None = None,
    watches_rival: bool = False,
    costly: bool = False,
    concurrency: int | None = None,
) -> None:
    """Plays until the input ends.

    `choose` makes each move, `hide` makes a board as text, and `end` hears how each hunt ended.
    A bot with `hide` and no `choose` is only a hider.
    With `game`, "battleship" or "lap", the bot declines any other. A preset, such as torpedo
    or classic, counts as "battleship".
    A `costly` bot is asked only for moves that count. One that mostly waits may have
    `concurrency` hunts played at once, each in a process of its own.
    """
    if not (choose or hide):
        raise TypeError("run() needs `choose`, to seek, or `hide`, to make boards")
    replies = _take_stdout()
    # NumPy's numbers and arrays have `tolist`.
    encode = json.JSONEncoder(default=lambda value: value.tolist()).encode

    def reply(fields: Message) -> None:
        replies.write(encode(fields) + "\n")
        replies.flush()

    def answer(task: T, act: Callable[[T], object], kind: str) -> None:
        try:
            value = act(task)
        except Pause as pause:
            kind, value = "pause", str(pause)
        if isinstance(value, Claim):
            kind, value = "claim", value.board
        elif isinstance(value, Resign):
            kind, value = "resign", value.why
        fields = {kind: value}
        if task.note is not None:
            fields["note"], task.note = task.note, None
        if task.usage:
            fields["usage"], task.usage = task.usage, Counter()
        reply(fields)

    # Each hunt and board gets its own copy, which is quickest to make from these bytes.
    packed = marshal.dumps(("", {}, {}))

    def setting() -> tuple[str, Message, Message]:
        copy: tuple[str, Message, Message] = marshal.loads(packed)
        return copy

    series: Message | None = None

    def begin(task: T) -> T:
        if series is not None:
            task.series = series
        return task

    hunt = Hunt(*setting(), Random())
    for line in sys.stdin.buffer:
        message = json.loads(line)
        if message["type"] == "move" and choose:
            if message["turn"] == 1 or "earlier" in message:
                hunt = begin(Hunt(*setting(), Random(message["seed"])))
                hunt.own_board, hunt.starts = message.get("own_board"), message.get("starts")
                hunt.id = message.get("hunt")
            _take_news(hunt, message)
            answer(hunt, choose, "shot")
        elif message["type"] == "hide" and hide:
            answer(begin(Task(*setting(), Random(message["seed"]))), hide, "board")
        elif message["type"] == "end" and end:
            _take_news(hunt, message)
            hunt.won = message.get("won")
            end(hunt, message["ending"])
        elif message["type"] == "hello" and game not in (None, message["game"]):
            cure = '; for any Battleship preset, write game="battleship" in run()'
            is_built_in = game in ("battleship", "lap")
            reply({"unsupported": f"{name} plays only {game}{'' if is_built_in else cure}"})
        elif message["type"] == "hello":
            packed = marshal.dumps((message["game"], message["rules"], message.get("params", {})))
            series = {} if "series" in message else None
            abilities = {"seeks": bool(choose), "hides": bool(hide), "wants_end": bool(end)}
            abilities |= {"watches_rival": watches_rival, "costly": costly}
            at_once = {} if concurrency is None else {"concurrency": concurrency}
            reply({"name": name, "version": version, **abilities, **at_once})


def _take_news(hunt: Hunt, message: Message) -> None:
    own = [*message.get("earlier", ()), message.get("last")]
    rival = [*message.get("rival_before", ()), message.get("rival")]
    for told, turns in ((own, hunt.turns), (rival, hunt.rival_turns)):
        for news in filter(None, told):
            shot = tuple(news["shot"]) if isinstance(news["shot"], list) else news["shot"]
            cells = [(x, y) for x, y in news["cells"]] if "cells" in news else None
            turns.append(Turn(shot, news["answer"], news.get("length"), news.get("ship"), cells))


@cache
def _take_stdout() -> TextIO:
    """Keeps stdout for replies. Whatever else writes to it, a C library too, lands in the log."""
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)
    sys.stdout.flush()
    sys.stdout = sys.stderr
    return replies


# fogbench sets this for a bot. It is taken out, so that the bot's children keep their stdout.
if os.environ.pop("FOGBENCH_BOT", None):
    _take_stdout()
