"""Tunes a hand-written score for each cell of classic Battleship."""

import fogbench
from fogbot import Cell, Hunt


def choose(hunt: Hunt) -> Cell:
    answers = {turn.shot: turn.answer for turn in hunt.turns}
    stride, params = hunt.params["stride"], hunt.params

    def score(cell: Cell) -> float:
        x, y = cell
        beside = [answers.get(at) for at in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))]
        from_middle = abs(x - 4.5) + abs(y - 4.5)
        value = 3 * beside.count("hit") + ((x + y) % stride == 0)
        value += params["miss"] * beside.count("miss") + params["outward"] * from_middle
        return float(value)

    return max(hunt.open_shots(), key=score)


bot = fogbench.Bot(choose, params={"stride": 2, "miss": 0.0, "outward": 0.0})
space = {"stride": (1, 4), "miss": (-2.0, 1.0), "outward": (-0.3, 0.3)}
print(fogbench.tune(bot, space, game="classic", trials=25, rounds=100))
