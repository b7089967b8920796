"""The tables and the report of a run."""

from __future__ import annotations

import csv
import os
from functools import cached_property
from pathlib import Path
from typing import Any

from . import _core
from ._checks import whole
from ._tables import Columns, Record, Tables

ROW_FILES = ("games", "hunts", "recorded", "slow", "notes")
"""The tables with rows for every round, which only a run's folder holds."""


class Results(Tables):
    """What a run found. Each table is a list of dicts with the columns of its CSV file.

    Labels stay text, whatever they look like, and an undefined figure is None.
    """

    def __init__(self, run: _core.Run) -> None:
        self._run = run
        self.folder: Path | None = run.folder()
        """Where the run is stored, if anywhere."""
        self.seed: int = run.seed()
        """The seed that repeats the run, given or drawn."""
        self.reused_hunts: int = run.reused_hunts()
        """How many hunts were taken from the run that `reuse` named."""

    @classmethod
    def open(cls, folder: str | os.PathLike[str]) -> Results:
        """The run that is stored in `folder`, as far as it has been played."""
        return cls(_core.Run(folder))

    @property
    def standings(self) -> list[Record]:
        """A row for each bot of a tournament, the best first."""
        return self.records("standings")

    @property
    def pairs(self) -> list[Record]:
        """A row for each bot and rival."""
        return self.records("pairs")

    @property
    def solo(self) -> list[Record]:
        """A row for each bot and hider."""
        return self.records("solo")

    @property
    def failures(self) -> list[Record]:
        """A row for each failure."""
        return self.records("failures")

    def report(self) -> str:
        """The report, as a page of HTML."""
        return self._report

    def export(self, folder: str | os.PathLike[str]) -> list[Path]:
        """Writes the report's tables as Markdown and LaTeX and its charts as SVG into `folder`."""
        # A pickled copy has only its tables and its page.
        run = getattr(self, "_run", None) or _core.Run(self._stored("exporting a pickled copy"))
        return run.export(folder)

    def replay(
        self,
        round: int,
        *bots: str,
        game: str | None = None,
        hider: str | None = None,
        seat: int | None = None,
        number: int | None = None,
    ) -> str:
        """One bot's hunt, or the game of two, move by move as `fogbench replay` shows it."""
        seat = None if seat is None else whole("seat", seat, 0, 1)
        folder = self._stored("a replay")
        number = None if number is None else whole("number", number, 0, 2**32 - 1)
        return _core.replay(folder, (whole("round", round), number), bots, game, hider, seat)

    def __repr__(self) -> str:
        rows = self.standings if "standings" in self._tables else self.solo
        names = ("game", "bot", "hider")
        return "\n".join(
            "  ".join([*(row[n] for n in names if n in row), figure(row)]) for row in rows
        )

    def __getstate__(self) -> dict[str, Any]:
        kept = ("folder", "seed", "reused_hunts", "_tables", "_report")
        return {name: getattr(self, name) for name in kept}

    @cached_property
    def _report(self) -> str:
        return self._run.report()

    @cached_property
    def _tables(self) -> dict[str, Columns]:
        return dict(self._run.tables())

    def _stored(self, what: str) -> Path:
        if self.folder is None:
            raise ValueError(f"{what} needs a stored run; play it with out='some/folder'")
        return self.folder

    def _columns(self, table: str) -> Columns:
        if table in ROW_FILES:
            path = self._stored(f"the table `{table}`") / f"{table}.csv"
            if path.exists():
                return _read_rows(path)
        if table not in self._tables:
            stored = [
                name for name in ROW_FILES if self.folder and (self.folder / f"{name}.csv").exists()
            ]
            cure = ", which takes each_hunt=True" if table == "hunts" else ""
            names = ", ".join([*self._tables, *stored])
            raise ValueError(f"this run has no table `{table}`{cure}; it has: {names}")
        return self._tables[table]


def _read_rows(path: Path) -> Columns:
    """One of the `ROW_FILES`, in which all is text but the places and the shots."""
    columns: Columns = []
    with path.open(encoding="utf-8", newline="") as file:
        for name, *cells in zip(*csv.reader(file), strict=True):
            if name.endswith(("round", "number", "seat", "turn", "shots")):
                columns.append((name, ("Int64", [int(cell) if cell else None for cell in cells])))
            else:
                columns.append((name, ("string", [cell or None for cell in cells])))
    return columns


def figure(row: Record) -> str:
    """The win rate or the mean shots of a row, with its interval."""
    keys = ("win_rate", "win_low", "win_high")
    keys = keys if "win_rate" in row else ("mean_shots", "shots_low", "shots_high")
    value, low, high = ("-" if row[key] is None else f"{row[key]:.3f}" for key in keys)
    solved = f", {row['solved']} of {row['hunts']} solved" if "solved" in row else ""
    return f"{keys[0]} {value} ({low} to {high}){solved}"
