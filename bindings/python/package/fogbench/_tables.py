"""Tables as records or for pandas, in which labels stay text."""

from __future__ import annotations

import html
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, TypeAlias

from ._checks import need

if TYPE_CHECKING:
    import pandas

Record: TypeAlias = dict[str, Any]
Columns: TypeAlias = list[tuple[str, tuple[Any, list[Any]]]]
"""Under each heading, the type in pandas and the values."""


class Tables(ABC):
    """Some tables, and a page that shows them."""

    def records(self, table: str) -> list[Record]:
        """Any table, by the name of its file without `.csv`."""
        columns = {heading: values for heading, (_, values) in self._columns(table)}
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]

    def table(self, table: str) -> pandas.DataFrame:
        """The same as a pandas table."""
        need("pandas", "pandas")
        import pandas

        series = {name: pandas.Series(it, dtype=kind) for name, (kind, it) in self._columns(table)}
        return pandas.DataFrame(series)

    @abstractmethod
    def report(self) -> str:
        """The report, as a page of HTML."""

    def _repr_html_(self) -> str:
        # In a frame, so that the page's style leaves the notebook's alone.
        page = html.escape(self.report())
        look = 'width="100%" height="640" style="border:0"'
        return f'<iframe srcdoc="{page}" sandbox {look}></iframe>'

    @abstractmethod
    def _columns(self, table: str) -> Columns:
        """Those of a table."""
