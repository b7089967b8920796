"""Where a seeker is weak, and what knowing a hider is worth."""

from __future__ import annotations

import math
import pathlib
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from . import _core
from ._bots import AnyBot
from ._game import Game, Hider
from ._runs import Bots, Path, Request, Settings
from ._tables import Columns, Record, Tables

if TYPE_CHECKING:
    from typing_extensions import Unpack


class ExploitSettings(Settings, total=False):
    """The flags of `exploit`."""

    out: Path | None
    hunts: int | None
    exact: bool


class AnalyseSettings(Settings, total=False):
    """The flags of `analyse`."""

    out: Path | None
    samples: int | None
    stored: Path | None


class Study(Tables):
    """What `exploit` or `analyse` found. Each table has the columns of its CSV file.

    If Ctrl-C or a failure ends one, the exception has what was finished as its `study`.
    """

    def __init__(
        self,
        tables: list[tuple[str, Columns]],
        page: str,
        folder: pathlib.Path | None,
        boards: list[tuple[str, float, float]],
    ) -> None:
        self._tables = dict(tables)
        self._page = page
        self.folder = folder
        """Where it is stored, if anywhere."""
        self.boards: list[Record] = [
            {"board": board, "shots": _measured(shots), "solve_rate": _measured(solve_rate)}
            for board, shots, solve_rate in boards
        ]
        """The worst boards of a seeker: each `board` with its mean `shots` and `solve_rate`."""

    @property
    def summary(self) -> list[Record]:
        """The one row of `exploit` or `hider`, or the row of `analysis` for each phase."""
        return self.records(next(iter(self._tables)))

    def report(self) -> str:
        """The page that shows it all."""
        return self._page

    def __repr__(self) -> str:
        return "\n".join(map(str, self.summary))

    def _columns(self, table: str) -> Columns:
        if table not in self._tables:
            names = ", ".join(self._tables)
            raise ValueError(f"this study has no table `{table}`; it has: {names}")
        return self._tables[table]


def exploit(
    game: str | Game | None = None,
    bot: Bots = None,
    hider: Hider | None = None,
    **settings: Unpack[ExploitSettings],
) -> Study:
    """Finds the boards on which `bot` does worst, or with a `hider` what knowing that is worth.

    The settings are hunts, exact, seed, threads, out, config and the limits of outside bots.
    """
    request = Request(game, bot, settings, _known(ExploitSettings, "rounds"))
    if hider is None:
        return _study(request, _core.exploit)
    request.add_hider(None, hider)
    return _study(request, _core.exploit_hider)


def analyse(
    game: str | Game | None = None,
    bot: Bots = None,
    against: AnyBot | None = None,
    **settings: Unpack[AnalyseSettings],
) -> Study:
    """Finds the shots that each move of `bot` loses against a reference seeker, by phase.

    The settings are rounds, samples, seed, threads, out, config and the limits of outside bots.
    With `stored`, a run's folder or a file, `bot` is a label there, and its hunts are not played.
    """
    request = Request(game, bot, settings, _known(AnalyseSettings))
    if against is not None:
        request.add_reference(against)
    return _study(request, _core.analyse)


def _study(request: Request, work: Callable[[Request], Any]) -> Study:
    try:
        return Study(*request.send(work))
    except BaseException as error:
        details = vars(error)
        if found := details.pop("_found", None):
            study = details["study"] = Study(*found)
            note = f"What was finished is this exception's `study`:\n{study}"
            details.setdefault("__notes__", []).append(note)
        raise


def _measured(figure: float) -> float | None:
    return None if math.isnan(figure) else figure


def _known(settings: type, *others: str) -> list[str]:
    return [name for name in settings.__annotations__ if name not in ("fair", "bots_from", *others)]
