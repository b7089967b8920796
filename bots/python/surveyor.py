"""A LAP bot: looks through every window, then claims a board that fits all the answers."""

from __future__ import annotations

from collections.abc import Iterator

from fogbot import Cell, Claim, Hunt, run


def choose(hunt: Hunt) -> Cell | Claim:
    if windows := hunt.open_shots():
        return windows[0]
    width, height, regions = (hunt.rules[key] for key in ("width", "height", "regions"))
    answers = {turn.shot: turn.answer for turn in hunt.turns}

    def fits(board: dict[Cell, int], x: int, y: int) -> bool:
        seen = [board.get((x + dx, y + dy)) for dx in (0, 1) for dy in (0, 1)]
        return all(seen.count(region) <= most for region, most in enumerate(answers[x, y]))

    def completions(board: dict[Cell, int]) -> Iterator[dict[Cell, int]]:
        y, x = divmod(len(board), width)
        if y == height:
            yield board
        around = [(x - dx, y - dy) for dx in (0, 1) for dy in (0, 1)]
        for region in range(regions if y < height else 0):
            grown = {**board, (x, y): region}
            if all(fits(grown, *window) for window in around if window in answers):
                yield from completions(grown)

    board = next(board for board in completions({}) if is_legal(board, regions))
    rows = ("".join(str(board[x, y] + 1) for x in range(width)) for y in range(height))
    return Claim("/".join(rows))


def is_legal(board: dict[Cell, int], regions: int) -> bool:
    """Whether each region has its share of the cells in one connected piece."""
    for region in range(regions):
        piece = [cell for cell in board if board[cell] == region][:1]
        for x, y in piece:
            beside = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
            piece += [cell for cell in beside if board.get(cell) == region and cell not in piece]
        if len(piece) * regions != len(board):
            return False
    return True


if __name__ == "__main__":
    run("surveyor", game="lap", choose=choose)
