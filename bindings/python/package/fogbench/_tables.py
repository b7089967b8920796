"""CSV files as records or pandas tables, in which labels stay text."""

from __future__ import annotations

import csv
import html
import io
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, TypeAlias

from ._checks import need

if TYPE_CHECKING:
    import pandas

Record: TypeAlias = dict[str, Any]

TEXT = {
    "game",
    "bot",
    "rival",
    "hider",
    "reason",
    "starter",
    "second",
    "winner",
    "ending",
    "board",
    "moves",
    "method",
    "against",
    "phase",
    "move",
    "answer",
    "reference_move",
}
WHOLE = {
    "rank",
    "games",
    "wins",
    "forfeits",
    "wins_as_starter",
    "hunts",
    "solved",
    "median",
    "p95",
    "max",
    "shots",
    "round",
    "turn",
    "seat",
    "starter_shots",
    "second_shots",
    "peak_memory_mb",
    "seed",
    "partial",
}


class Tables(ABC):
    """Some tables, and a page that shows them."""

    def records(self, table: str) -> list[Record]:
        """Any table, by the name of its file without `.csv`."""
        rows = csv.DictReader(io.StringIO(self._text(table), newline=""))
        kinds = {column: _kind(table, column) for column in rows.fieldnames or []}
        return [
            {key: kinds[key](cell) if cell else None for key, cell in row.items()} for row in rows
        ]

    def table(self, table: str) -> pandas.DataFrame:
        """The same as a pandas table."""
        need("pandas", "pandas")
        import pandas

        text = self._text(table)
        dtypes = {str: "string", int: "Int64", float: "float64"}
        columns = text.partition("\n")[0].split(",")
        kinds: Any = {column: dtypes[_kind(table, column)] for column in columns}
        return pandas.read_csv(
            io.StringIO(text), dtype=kinds, keep_default_na=False, na_values=[""]
        )

    @abstractmethod
    def report(self) -> str:
        """The report, as a page of HTML."""

    def _repr_html_(self) -> str:
        # In a frame, so that the page's style leaves the notebook's alone.
        page = html.escape(self.report())
        return (
            f'<iframe srcdoc="{page}" sandbox width="100%" height="640" style="border:0"></iframe>'
        )

    @abstractmethod
    def _text(self, table: str) -> str:
        """The text of a table's file."""


def _kind(table: str, column: str) -> type[str | int | float]:
    if column in WHOLE or (table, column) == ("timing", "moves"):
        return int
    return str if column in TEXT else float
