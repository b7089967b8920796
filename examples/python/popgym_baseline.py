"""Plays POPGym's own Battleship environment with one of fogbench's bots.

pip install popgym
python popgym_baseline.py [EPISODES [BOT]]
"""

import statistics
import sys

import fogbench
from popgym.envs.battleship import BattleshipMedium

GAME = fogbench.Game("popgym")


def episode(env: BattleshipMedium, bot: str, seed: int) -> int:
    """The shots that `bot` needs. It sees what any agent does: whether each was a hit."""
    env.reset(seed=seed)
    turns: list[tuple[tuple[int, int], str]] = []
    is_over = False
    while not is_over:
        shot = GAME.view(turns).move(bot)
        assert isinstance(shot, tuple)
        is_hit, _, is_solved, is_cut, _ = env.step(list(shot))
        turns.append((shot, "hit" if is_hit else "miss"))
        is_over = is_solved or is_cut
    return len(turns)


if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    bot = sys.argv[2] if len(sys.argv) > 2 else "planner"
    env = BattleshipMedium()
    shots = [episode(env, bot, seed) for seed in range(count)]
    margin = 1.96 * statistics.stdev(shots) / count**0.5
    print(f"{bot} needs {statistics.fmean(shots):.2f} ± {margin:.2f} shots")
