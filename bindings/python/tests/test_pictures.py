import fogbench
import gymnasium
import numpy as np
import pytest
from fogbench._pictures import CELL
from fogbench.gym import HuntEnv
from fogbench.zoo import DuelEnv
from pettingzoo.test import render_test

SHIPS = "classic:size=5x1,fleet=2+2"
LAP = "lap:size=4x2,regions=2"


def frames(game, board, mode, actions, **settings):
    env = HuntEnv(game, lambda task: board, render_mode=mode, **settings)
    env.reset()
    return [env.step(action) and env.render() for action in actions]


def test_text_is_what_play_draws():
    during, after = frames(SHIPS, "aa.bb", "ansi", [2, 0, 1, 3, 4])[-2:]
    assert during == "Shots: 4\n   A B C D E\n 1 X X o x .\no miss, x hit, X sunk"
    assert "The board" in after and "# # . # #" in after


@pytest.mark.parametrize("mode", ["ansi", "rgb_array"])
@pytest.mark.parametrize(
    ("game", "boards"),
    [
        (SHIPS, ["aa.bb", "aabb."]),
        ("lap:size=4x4,regions=2", ["1122/" * 3 + "1122", "1111/" * 2 + "2222/2222"]),
    ],
)
def test_the_board_shows_only_once_the_hunt_is_over(game, boards, mode):
    one, other = (frames(game, board, mode, [0, 0], max_steps=2) for board in boards)
    assert np.array_equal(one[0], other[0]) and not np.array_equal(one[1], other[1])
    duels = [DuelEnv(game, lambda task, board=board: board, mode) for board in boards]
    for is_on in (True, False):
        for duel in duels:
            is_on and duel.reset()
            [duel.step(0) for _ in range(2 if is_on else 1)]
        assert np.array_equal(*(duel.render() for duel in duels)) == is_on


def test_each_sign_has_its_own_shape_in_black_and_white():
    frame = frames("classic:size=6x1,fleet=2+2", "aa.bb.", "rgb_array", [2, 0, 3, 1])[-1]
    assert frame.dtype == np.uint8 and frame.shape == (3 * CELL, 8 * CELL, 3)
    cells = np.hsplit(frame[CELL : 2 * CELL].mean(axis=2) < 128, 8)[1:7]
    sunk, latest, miss, hit, ship, water = (cell.tobytes() for cell in cells)
    assert len({sunk, latest, miss, hit, water}) == 5 and ship == water


@pytest.mark.parametrize("game", ["classic:size=16x16", "lap:size=6x4,regions=6", "lap"])
def test_every_frame_of_a_game_has_one_size(game):
    envs = gymnasium.make_vec("fogbench/Hunt-v0", 2, game=game, render_mode="rgb_array")
    envs.reset(seed=1)
    before = envs.render()
    envs.step([0, len(fogbench.Game(game).shots) - 1])
    assert len({frame.shape for frame in before + envs.render()}) == 1
    assert len({frame.tobytes() for frame in before + envs.render()}) == 3


def test_pettingzoo_accepts_the_pictures_and_an_unknown_mode_is_refused():
    render_test(lambda render_mode: DuelEnv(LAP, render_mode=render_mode))
    with pytest.raises(ValueError, match="`render_mode` must be"):
        HuntEnv(render_mode="png")
    for env in (HuntEnv(render_mode="ansi"), DuelEnv(render_mode="ansi")):
        with pytest.raises(gymnasium.error.ResetNeeded):
            env.render()
