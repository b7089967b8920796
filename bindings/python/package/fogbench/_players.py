"""Python functions as the engine calls them."""

from __future__ import annotations

import hashlib
import json
import reprlib
import traceback
import warnings
from collections.abc import Callable
from copy import copy, deepcopy
from random import Random
from typing import Any, TypeAlias, TypeVar

import numpy as np
from fogbot import Cell, Claim, Hunt, Task, Turn

from . import _core
from ._bots import Batched, Bot
from ._checks import coordinate
from ._forms import PlainTurn
from ._identity import Identity
from ._views import Views

T = TypeVar("T")
Outcome: TypeAlias = tuple[T | None, str | None]
"""A result, or the text of what went wrong."""
News: TypeAlias = list[PlainTurn]
End: TypeAlias = tuple[str, bool | None]
"""How a hunt ended, and in a series whether its game was won."""

REASON_LETTERS = 1500
"""A run stores a thousand failures of each bot, so only the end of a traceback is kept."""
COPIED_BYTES = 1 << 16
MUTABLE = (dict, list, tuple, set, bytearray, np.ndarray)


class Player:
    """The functions of one bot. The engine reads the attributes."""

    def __init__(self, label: str, bot: Bot, is_stored: bool) -> None:
        self.bot = bot
        # A stored run knows it by this name, and by the version whether it has changed.
        named = json.dumps([label, dict(bot.params)], default=lambda value: type(value).__name__)
        self.name = "python-" + hashlib.sha256(named.encode()).hexdigest()[:8]
        self.identity = Identity([bot.choose, bot.hide, bot.end])
        self.version = self.identity.version(dict(bot.params)) if is_stored else ""
        self.seeks, self.hides = callable(bot.choose), callable(bot.hide)
        self.watches_rival = bool(bot.watches_rival)
        self.is_batched = isinstance(bot.choose, Batched)
        self.first_exception: BaseException | None = None

    def meet(self, game: str, rules: dict[str, Any]) -> Outcome[Seat]:
        """Its seat in a game, unless it declines."""
        if self.bot.game not in (None, game):
            return None, f"it plays only {self.bot.game}"
        return Seat(self, game, rules), None

    def attempt(self, act: Callable[[], T]) -> Outcome[T]:
        """Whatever a bot raises is its failure, but for Ctrl-C."""
        try:
            return act(), None
        except (Exception, SystemExit) as error:  # noqa: BLE001
            self.first_exception = self.first_exception or error
            report = traceback.TracebackException.from_exception(error)
            report.stack[:] = [frame for frame in report.stack if frame.filename != __file__]
            text = "".join(report.format()).strip()[-REASON_LETTERS:]
            return None, "".join(c if c.isprintable() or c == "\n" else " " for c in text)


def version_of(bot: Bot) -> str:
    """Changes with the code of its functions, and with the values of its params."""
    return Identity([bot.choose, bot.hide, bot.end]).version(dict(bot.params))


class Seat:
    """A player in one game."""

    def __init__(self, player: Player, game: str, rules: dict[str, Any]) -> None:
        self._attempt, self._bot = player.attempt, player.bot
        self._choose: Any = player.bot.choose
        self._hide: Any = player.bot.hide
        self._game = game
        self._rules, self._params = _copier(rules), _copier(dict(player.bot.params))
        self._series: Callable[[], dict[str, Any]] = dict

    def for_series(self) -> Seat:
        """A seat whose hunts and boards share one `series`."""
        seat, series = copy(self), self._series()
        seat._series = lambda: series
        return seat

    def begin(self, seed: int, opening: tuple[str, bool] | None) -> Hunt:
        """A new hunt."""
        hunt = Hunt(self._game, self._rules(), self._params(), Random(seed))
        hunt.own_board, hunt.starts = opening or (None, None)
        hunt.series = self._series()
        return hunt

    def choose(self, hunt: Hunt, own: News, rival: News, _: End) -> Outcome[str | Cell]:
        """The next move, once the hunt has heard the news."""
        _tell(hunt, own, rival)
        return self._attempt(lambda: _move(self._choose(hunt)))

    def choose_all(self, positions: _core.Positions) -> Outcome[list[int | str]]:
        """The next move in each position."""
        views = Views(positions, self._params())
        return self._attempt(lambda: _actions(self._choose(views), len(views)))

    def end(self, hunt: Hunt, own: News, rival: News, how: End) -> Outcome[bool]:
        """Tells the bot how its hunt ended."""
        if end := self._bot.end:
            _tell(hunt, own, rival)
            ending, hunt.won = how
            if failure := self._attempt(lambda: end(hunt, ending))[1]:
                warnings.warn(f"a bot's `end` failed: {failure}", stacklevel=1)
        return True, None

    def hide(self, seed: int) -> Outcome[str]:
        """A board."""
        task = Task(self._game, self._rules(), self._params(), Random(seed))
        task.series = self._series()
        return self._attempt(lambda: _board(self._hide(task)))


def _copier(value: Any) -> Callable[[], Any]:
    """Gives each hunt its own `value`. A model is shared, and so is a large array, read-only."""
    if isinstance(value, np.ndarray):
        if value.nbytes <= COPIED_BYTES:
            return value.copy
        value = value.view()
        value.flags.writeable = False
    elif type(value) in (dict, list, tuple):
        items = value.items() if isinstance(value, dict) else enumerate(value)
        nested = [(key, _copier(item)) for key, item in items if isinstance(item, MUTABLE)]

        def fresh() -> Any:
            whole = value.copy() if isinstance(value, dict) else list(value)
            for key, inner in nested:
                whole[key] = inner()
            return tuple(whole) if isinstance(value, tuple) else whole

        return fresh
    elif isinstance(value, MUTABLE):
        return lambda: deepcopy(value)
    return lambda: value


def _tell(hunt: Hunt, own: News, rival: News) -> None:
    hunt.turns.extend(map(Turn._make, own))
    hunt.rival_turns.extend(map(Turn._make, rival))


def _board(board: object) -> str:
    if not isinstance(board, str):
        raise TypeError(
            f"a board is text, as in 'aa./..b' or '1122/1122', not {reprlib.repr(board)}"
        )
    return board.encode(errors="replace").decode()


def _move(move: Any) -> str | Cell:
    if isinstance(move, Claim):
        return _board(move.board)
    try:
        x, y = move
        return coordinate(x), coordinate(y)
    except (TypeError, ValueError, OverflowError):
        raise TypeError(
            f"a bot must return a cell (x, y) or a Claim, not {reprlib.repr(move)}"
        ) from None


def _actions(moves: Any, count: int) -> list[int | str]:
    if getattr(moves, "ndim", 1) != 1:
        shapes = f"of shape ({count},), not {tuple(moves.shape)}"
        raise TypeError(f"a batched bot must return one action for each view: an array {shapes}")
    try:
        listed = moves.tolist() if hasattr(moves, "tolist") else moves
        actions = [_board(m.board) if isinstance(m, Claim) else coordinate(m) for m in listed]
    except (TypeError, ValueError, OverflowError):
        raise TypeError(
            f"a batched bot must return one action for each view, not {reprlib.repr(moves)}"
        ) from None
    if len(actions) != count:
        raise ValueError(f"a batched bot returned {len(actions)} actions for {count} views")
    return actions
