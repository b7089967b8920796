"""Positions, and what can be worked out from them. Grids are indexed [y, x]."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, overload

import numpy as np
from fogbot import Cell, Claim, Turn
from numpy.typing import NDArray

from . import _core
from ._checks import text, whole, within
from ._forms import Turns, plain_turns, spec_of

Count = TypeVar("Count")


@dataclass(frozen=True)
class Outlook(Generic[Count]):
    """Chances, with how sure they are."""

    chances: NDArray[np.float64]
    """Of a ship, as [y, x]; in LAP of each region, as [y, x, region]."""
    margins: NDArray[np.float64]
    """Half the width of each chance's 95% interval; 0 where it is exact."""
    count: Count
    """The number of boards that fit, or None if the chances are estimates."""


@dataclass(frozen=True)
class Candidates:
    """The LAP boards that the shipped bots reason from."""

    boards: NDArray[np.uint8]
    """Regions from 0, as [board, y, x]."""
    is_complete: bool
    """Whether no other board fits. If not, they are a sample."""


class Views:
    """Many positions of one game. Each method gives what `View`'s does, with one more first axis."""

    def __init__(
        self,
        positions: _core.Positions,
        params: Mapping[str, Any] | None = None,
        *,
        is_typed: bool = False,
    ) -> None:
        self._positions = positions
        # Only answers that no referee gave can be false, and the test takes longer than most moves.
        self._is_typed = is_typed
        self.params = dict(params or {})
        """For a batched bot, its `params`."""

    def __reduce__(self) -> tuple[Any, ...]:
        spec, hunts = spec_of(*self._positions.rules()), self._positions.turns()
        return _restored, (spec, hunts, self.params), {"_is_typed": self._is_typed}

    def __len__(self) -> int:
        return len(self._positions)

    @overload
    def __getitem__(self, place: int) -> View: ...
    @overload
    def __getitem__(self, place: slice | Sequence[int] | NDArray[Any]) -> Views: ...
    def __getitem__(self, place: Any) -> View | Views:
        if isinstance(place, int | np.integer):
            return View(self._select([range(len(self))[place]]))
        return self._select(np.arange(len(self))[place].tolist())

    def _select(self, places: list[int]) -> Views:
        return Views(self._positions.select(places), self.params, is_typed=self._is_typed)

    def __iter__(self) -> Iterator[View]:
        return (self[place] for place in range(len(self)))

    def observations(self) -> NDArray[np.uint8]:
        """What the environment would show, as [view, plane, y, x]."""
        return self._positions.observations()

    def masks(self) -> NDArray[np.bool_]:
        """Which shots are open, as [view, action]."""
        return self._positions.masks()

    def outlook(self, effort: float = 1.0) -> Outlook[list[int | None]]:
        """The chances with their margins, and the counts."""
        return Outlook(*self._positions.outlooks(within("effort", effort, 0.01, 100)))

    def chances(self, effort: float = 1.0) -> NDArray[np.float64]:
        """The chances alone."""
        return self.outlook(effort).chances

    def sample(self, count: int, seed: int = 0) -> NDArray[np.uint8]:
        """Random boards that fit, as [view, board, y, x]."""
        return self._positions.sample(whole("count", count), whole("seed", seed))

    def actions(self, bot: str, seed: int = 0) -> NDArray[np.int64]:
        """A bot's action in each view, or -1 where it would claim or the board is solved."""
        moves = self._moves(bot, seed)
        return np.array([-1 if action is None else action for action, _ in moves], dtype=np.int64)

    def _moves(self, bot: str, seed: int) -> list[tuple[int | None, str | None]]:
        if self._is_typed:
            self._positions.check()
            self._is_typed = False
        return self._positions.moves(text("bot", bot, "density"), whole("seed", seed))

    def candidates(self) -> list[Candidates]:
        """In LAP, the candidates of each view."""
        return [Candidates(*found) for found in self._positions.candidates()]

    def entropies(self) -> NDArray[np.float64]:
        """In LAP, the bits that each window would tell, as [view, y, x]."""
        return self._positions.entropies()[0]

    def entropy_margins(self) -> NDArray[np.float64]:
        """Roughly how far each view's entropies may be out; 0 where they are exact."""
        return np.array(self._positions.entropies()[1], dtype=np.float64)

    def proofs(self) -> list[str | None]:
        """In LAP, the board of each view that is proved."""
        return self._positions.proofs()


def _restored(spec: str, hunts: list[Turns], params: Mapping[str, Any]) -> Views:
    return Views(_core.Rules(spec).positions([plain_turns(turns) for turns in hunts]), params)


class View:
    """One position: the rules, and the shots so far with their answers. It never holds the board.

    Every legal board counts as equally likely. Answers that no board gives raise a ValueError.
    """

    def __init__(self, alone: Views) -> None:
        self._alone = alone

    def __repr__(self) -> str:
        return f"View({[(turn.shot, turn.answer) for turn in self.turns]})"

    @property
    def turns(self) -> list[Turn]:
        """The turns, as `fogbot` has them."""
        return [Turn(*turn) for turn in self._alone._positions.turns()[0]]

    def open_shots(self) -> list[Cell]:
        """The shots that may still be fired, as (x, y), row by row."""
        return [self._cell(action) for action in np.flatnonzero(self.mask()).tolist()]

    def observation(self) -> NDArray[np.uint8]:
        """What the environment would show, as [plane, y, x]."""
        return np.asarray(self._alone.observations()[0])

    def mask(self) -> NDArray[np.bool_]:
        """Which shots are open, by action."""
        return np.asarray(self._alone.masks()[0])

    def outlook(self, effort: float = 1.0) -> Outlook[int | None]:
        """The chances with their margins, and the count. Four times the effort halves LAP's margins."""
        found = self._alone.outlook(effort)
        return Outlook(found.chances[0], found.margins[0], found.count[0])

    def chances(self, effort: float = 1.0) -> NDArray[np.float64]:
        """The chance of a ship, as [y, x]; in LAP that of each region, as [y, x, region]."""
        return self.outlook(effort).chances

    def count(self) -> int | None:
        """The number of boards that fit, or None if they are too many to count quickly."""
        return self.outlook().count

    def sample(self, count: int, seed: int = 0) -> NDArray[np.uint8]:
        """Random boards that fit, as [board, y, x], laid out as by `Game.grid`."""
        return np.asarray(self._alone.sample(count, seed)[0])

    def move(self, bot: str, seed: int = 0) -> Cell | Claim:
        """What the bot with this spec would do."""
        [(action, board)] = self._alone._moves(bot, seed)
        if action is not None:
            return self._cell(action)
        if board is None:
            raise ValueError("this board is solved, so no move is left")
        return Claim(board)

    def candidates(self) -> Candidates:
        """In LAP, all the boards that fit once they are few, and until then a sample."""
        return self._alone.candidates()[0]

    def entropies(self) -> NDArray[np.float64]:
        """In LAP, the bits that each window would tell, as [y, x] of its top-left cell."""
        return np.asarray(self._alone.entropies()[0])

    def entropy_margin(self) -> float:
        """Roughly how far those may be out; 0 if they are exact."""
        return float(self._alone.entropy_margins()[0])

    def proof(self) -> str | None:
        """In LAP, the board to claim, once a search has proved that no shot could improve it."""
        return self._alone.proofs()[0]

    def _cell(self, action: int) -> Cell:
        y, x = divmod(action, self._alone._positions.shot_shape()[1])
        return x, y
