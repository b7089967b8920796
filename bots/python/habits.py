"""A Battleship bot for series: it learns where its rival hides, and where it shoots first."""

from collections import Counter

import hunter
import mimic
from fogbot import Cell, Hunt, Task, run


def choose(hunt: Hunt) -> Cell:
    """Finishes a wounded ship as `hunter` does, and else searches where it has often hit."""
    news = [turn.answer for turn in hunt.turns if turn.answer != "miss"]
    if news and news[-1] == "hit":
        return hunter.choose(hunt)
    hits, shots = (hunt.series.get(name, Counter()) for name in ("hits", "shots"))

    def promise(cell: Cell) -> float:
        # As if each cell had been hit once in six tries, so that a little luck misleads little.
        rate: float = (hits[cell] + 1) / (shots[cell] + 6)
        return rate * hunt.random.uniform(1, 1.2) * (2 if sum(cell) % 2 == 0 else 1)

    return max(hunt.open_shots(), key=promise)


def hide(task: Task) -> str:
    """Takes the safest of a few random boards. More would make it easier to predict."""
    danger = task.series.get("danger", Counter())

    def risk(board: str) -> float:
        rows = enumerate(board.split("/"))
        return float(sum(danger[x, y] for y, row in rows for x, c in enumerate(row) if c != "."))

    return min((mimic.hide(task) for _ in range(20)), key=risk)


def end(hunt: Hunt, _ending: str) -> None:
    hits, shots, danger = (
        hunt.series.setdefault(name, Counter()) for name in ("hits", "shots", "danger")
    )
    shots.update(turn.shot for turn in hunt.turns)
    hits.update(turn.shot for turn in hunt.turns if turn.answer != "miss")
    for number, turn in enumerate(hunt.rival_turns):
        if turn.answer == "miss":
            danger[turn.shot] += 0.95**number


if __name__ == "__main__":
    run("habits", game="battleship", choose=choose, hide=hide, end=end, watches_rival=True)
