"""A starter bot. In Battleship it shoots beside its hits, or else at random. In LAP it shoots
every window, then claims a board that fits the answers.

Try it in this folder, and add `--game lap` for LAP:

    fogbench check --bot dir:.
    fogbench tourney --bot mine=dir:. --bot density

To make it stronger, skip the cells where no ship can be, or claim once only one board fits.
"""

from __future__ import annotations

from fogbot import Cell, Claim, Hunt, run


def play_battleship(hunt: Hunt) -> Cell:
    wounds: list[Cell] = []  # The hits since a ship last sank.
    for turn in hunt.turns:
        if turn.answer == "hit":
            wounds.append(turn.shot)
        elif turn.answer == "sunk":
            wounds.clear()
    cells = hunt.open_shots()
    targets = [(x, y) for x, y in cells for i, j in wounds if abs(x - i) + abs(y - j) == 1]
    return hunt.random.choice(targets or cells)


def play_lap(hunt: Hunt) -> Cell | Claim:
    if windows := hunt.open_shots():
        return windows[0]
    # A board is text, as in "1122/1122/33??/????", where "?" is a cell not yet filled in.
    blank = "/".join(["?" * hunt.rules["width"]] * hunt.rules["height"])
    return Claim(complete(hunt, blank))


def complete(hunt: Hunt, board: str) -> str:
    """Tries each region for the first "?", and so on. Returns "" at a dead end."""
    regions = range(1, hunt.rules["regions"] + 1)
    if "?" not in board:
        return board if all(is_whole(hunt, board, region) for region in regions) else ""
    for region in regions:
        guess = board.replace("?", str(region), 1)
        if fits(hunt, guess, region) and (found := complete(hunt, guess)):
            return found
    return ""


def fits(hunt: Hunt, board: str, region: int) -> bool:
    """Whether no window holds more of the region than its answer said."""
    row = hunt.rules["width"] + 1  # The "/" takes a place too.
    for turn in hunt.turns:
        x, y = turn.shot
        at = y * row + x
        window = board[at : at + 2] + board[at + row : at + row + 2]
        if window.count(str(region)) > turn.answer[region - 1]:
            return False
    return True


def is_whole(hunt: Hunt, board: str, region: int) -> bool:
    """Whether the region has its share of the cells in one connected piece."""
    row = hunt.rules["width"] + 1
    piece: set[int] = set()

    def spread(at: int) -> None:
        if 0 <= at < len(board) and board[at] == str(region) and at not in piece:
            piece.add(at)
            for step in (-1, 1, -row, row):
                spread(at + step)

    spread(board.find(str(region)))
    share: int = hunt.rules["width"] * hunt.rules["height"] // hunt.rules["regions"]
    return len(piece) == share


def choose(hunt: Hunt) -> Cell | Claim:
    return play_lap(hunt) if hunt.game == "lap" else play_battleship(hunt)


if __name__ == "__main__":
    run("starter", choose=choose)
