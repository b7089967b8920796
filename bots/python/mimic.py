"""A Battleship bot that watches and hides: it shoots where its rival just did, if it can."""

from fogbot import Cell, Hunt, Task, run


def choose(hunt: Hunt) -> Cell:
    open_shots = hunt.open_shots()
    if hunt.rival_turns and hunt.rival_turns[-1].shot in open_shots:
        return hunt.rival_turns[-1].shot
    return hunt.random.choice(open_shots)


def hide(task: Task) -> str:
    """Lays every ship along a row, with water all round it, which every touch rule allows."""
    width, height = task.rules["width"], task.rules["height"]
    for _ in range(100_000):
        ships: dict[Cell, str] = {}
        for number, length in enumerate(task.rules["fleet"]):
            x, y = task.random.randint(0, width - length), task.random.randrange(height)
            if any(x - 1 <= i <= x + length and abs(j - y) <= 1 for i, j in ships):
                break
            ships.update({(x + i, y): chr(ord("a") + number) for i in range(length)})
        else:
            rows = ("".join(ships.get((x, y), ".") for x in range(width)) for y in range(height))
            return "/".join(rows)
    raise ValueError("the fleet is too tight for this way of hiding")


if __name__ == "__main__":
    run("mimic", game="battleship", choose=choose, hide=hide, watches_rival=True)
