"""A Battleship bot for series: it learns where its rival hides, and where it shoots first."""

from collections import Counter

import hunter
import mimic
from fogbot import Cell, Hunt, Task, run


def choose(hunt: Hunt) -> Cell:
    """Tries where it has hit most often, and else plays as `hunter` does."""
    hits, shots = (hunt.series.get(name, Counter()) for name in ("hits", "shots"))
    # A cell is promising only once it has been hit more often than luck would explain.
    promising = [cell for cell in hunt.open_shots() if hits[cell] > 1 + shots[cell] / 2]
    if promising:
        return max(promising, key=lambda cell: hits[cell] / shots[cell])
    return hunter.choose(hunt)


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
        danger[turn.shot] += 0.9**number


if __name__ == "__main__":
    run("habits", game="battleship", choose=choose, hide=hide, end=end, watches_rival=True)
