"""A Battleship bot: searches on a chequerboard, and shoots around each hit until a ship sinks."""

from fogbot import Cell, Hunt, run


def choose(hunt: Hunt) -> Cell:
    open_shots = hunt.open_shots()
    wounds: list[Cell] = []
    for turn in hunt.turns:
        if turn.answer == "hit":
            wounds.append(turn.shot)
        elif turn.answer == "sunk":
            wounds.clear()
    targets = [cell for cell in open_shots if any(touches(cell, wound) for wound in wounds)]
    # No ship of `stride` cells in a line can hide between these diagonals.
    stride = hunt.params.get("stride", 2)
    searches = [(x, y) for x, y in open_shots if (x + y) % stride == 0]
    return hunt.random.choice(targets or searches or open_shots)


def touches(a: Cell, b: Cell) -> bool:
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1


if __name__ == "__main__":
    run("hunter", game="battleship", choose=choose)
