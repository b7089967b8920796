"""A LAP bot on the engine's solver: it shoots the window that tells most, and claims on proof."""

import fogbench
from fogbot import Cell, Claim, Hunt


def choose(hunt: Hunt) -> Cell | Claim:
    view = fogbench.view(hunt)
    if board := view.proof():
        return Claim(board)
    bits = view.entropies()
    return max(view.open_shots(), key=lambda cell: bits[cell[1], cell[0]])


[row] = fogbench.solo("lap", choose, rounds=250).solo
print(f"{row['solved']} of {row['hunts']} solved, in {row['mean_shots']:.2f} shots")
