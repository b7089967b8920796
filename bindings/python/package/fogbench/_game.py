"""A game with its options: its views, boards and training data."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache, partial
from random import Random
from typing import Any, TypeAlias

import numpy as np
from fogbot import Cell, Hunt, Task
from numpy.typing import NDArray

from . import _core
from ._bots import AnyBot, Bot, as_bot
from ._checks import text, whole, within
from ._forms import Turns, plain_turns, spec_of
from ._players import Player
from ._views import View, Views

Hider: TypeAlias = str | Callable[[Task], str]
"""A hider's spec, `exec:COMMAND`, or the `hide` function of a `fogbot`."""


@dataclass(frozen=True)
class TrainingData:
    """One entry for each position at which the teacher shot."""

    observations: NDArray[np.uint8]
    masks: NDArray[np.bool_]
    chances: NDArray[np.float64] | None
    margins: NDArray[np.float64] | None
    actions: NDArray[np.int64]
    """The teacher's."""
    boards: NDArray[np.uint8]
    """The true board, laid out as by `Game.grid`."""
    hunts: NDArray[np.int64]
    """The number of the position's hunt. Split by this, or a test set will repeat boards."""
    views: Views


class Game:
    """The rules that a spec names, such as "torpedo", "classic:size=8x8" or "lap"."""

    def __init__(self, spec: str) -> None:
        self.spec = text("game", spec, "torpedo")
        self._rules = _core.Rules(spec)
        self.name: str = self._rules.rules()[0]
        """"battleship" or "lap"."""
        self.rules: dict[str, Any] = self._rules.rules()[1]
        """As a bot is told them."""
        rows, columns = self._rules.shot_shape()
        self.shots: list[Cell] = [(x, y) for y in range(rows) for x in range(columns)]
        """By action."""

    def __repr__(self) -> str:
        return f"Game({self.spec!r})"

    def __reduce__(self) -> tuple[type[Game], tuple[str]]:
        return Game, (self.spec,)

    def __deepcopy__(self, _memo: object) -> Game:
        return self

    def view(self, turns: Turns = ()) -> View:
        """The position after `turns`, as in [("B-2", "miss"), ((2, 2), "sunk 3")]."""
        return View(self.views([turns]))

    def views(self, hunts: Iterable[Turns]) -> Views:
        """The position after the turns of each of `hunts`."""
        return Views(self._rules.positions([plain_turns(turns) for turns in hunts]), is_typed=True)

    def boards(self, count: int, hider: Hider = "uniform", seed: int = 0) -> list[str]:
        """Boards for training, as text. No tournament draws from their seeds."""
        return self._rules.boards(whole("count", count), self._source(hider), whole("seed", seed))

    def grid(self, board: str) -> NDArray[np.uint8]:
        """A board as [y, x]: 0 for water and a number for each ship, or the region from 0."""
        return self._rules.pieces(text("board", board, "aa./..b"))

    def training_data(
        self,
        hunts: int,
        *,
        teacher: AnyBot | None = None,
        hider: Hider = "uniform",
        explore: float = 0.0,
        effort: float | None = 0.01,
        seed: int = 0,
    ) -> TrainingData:
        """Every position of so many hunts by `teacher`, by default `density` or `entropy`.

        The teacher is a spec, a program or a function. With the chance `explore`, a random shot is
        fired in place of the teacher's, which is still the one recorded. `effort` is as for
        `View.chances`, and None leaves the chances out.
        """
        usual = "entropy" if self.name == "lap" else "density"
        count, chosen = whole("hunts", hunts), _teacher(as_bot(teacher or usual))
        explore, seed = within("explore", explore, 0, 1), whole("seed", seed)
        try:
            course = count, chosen, explore, self._source(hider), seed
            positions, actions, boards, numbers = self._rules.lessons(course)
        except _core.BotError as error:
            raise error from getattr(chosen, "first_exception", None)
        views = Views(positions)
        outlook = None if effort is None else views.outlook(effort)
        return TrainingData(
            observations=views.observations(),
            masks=views.masks(),
            chances=outlook.chances if outlook else None,
            margins=outlook.margins if outlook else None,
            actions=np.array(actions, dtype=np.int64),
            boards=boards,
            hunts=np.array(numbers, dtype=np.int64),
            views=views,
        )

    def _source(self, hider: Hider) -> str | Callable[[int], str]:
        # No closure, since an environment's pickle holds this.
        return partial(self._hide, hider) if callable(hider) else text("hider", hider, "uniform")

    def _hide(self, hider: Callable[[Task], str], seed: int) -> str:
        board = hider(Task(*self._rules.rules(), {}, Random(seed)))
        return text("a hider's board", board, "aa./..b")


def _teacher(bot: Bot) -> str | Player:
    if callable(bot.choose):
        return Player("teacher", bot, is_stored=False)
    if bot.choose is None or bot.params:
        raise ValueError("a `teacher` is a function, or a spec with its options written into it")
    return bot.choose


def view(hunt: Hunt) -> View:
    """The position of a bot's `hunt`, in process or in a program of its own."""
    if not isinstance(hunt, Hunt):
        raise TypeError(f"view() takes the hunt that a bot is given; for {hunt!r} use Game.view")
    rules = _shared_game(spec_of(hunt.game, hunt.rules))._rules
    return View(Views(rules.positions([plain_turns(hunt.turns)])))


_shared_game = lru_cache(maxsize=16)(Game)


def as_game(game: str | Game) -> Game:
    """`game`, or the one that it names."""
    return game if isinstance(game, Game) else Game(game)
