import copy
import pickle
import sys
import types

import fogbench
import gymnasium
import numpy as np
import pytest
from fogbench.zoo import DuelEnv
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from pettingzoo.test import api_test, seed_test

GAMES = [
    "torpedo",
    "classic",
    "classic:size=5x3,fleet=3+2,touch=none,sunk=plain,shape=bent",
    "lap:size=6x4",
    "lap:size=4x4,regions=2,claims=exact",
]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("game", GAMES)
def test_gymnasium_accepts_the_environment(game):
    check_env(gymnasium.make("fogbench/Hunt-v0", game=game).unwrapped)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("game", GAMES)
def test_pettingzoo_accepts_the_duel(game):
    api_test(DuelEnv(game), num_cycles=200)
    seed_test(lambda: DuelEnv(game))


def test_a_repeated_shot_costs_a_step_and_changes_nothing():
    spec = "classic:size=3x1,fleet=2"
    env = gymnasium.make("fogbench/Hunt-v0", game=spec, hider=lambda task: ".aa", max_steps=4)
    env.reset(seed=0)
    seen, *rest, info = env.step(1)
    again, *same, _ = env.step(1)
    assert (seen == again).all() and rest == same == [-1, False, False]
    assert info["action_mask"].tolist() == env.unwrapped.action_masks().tolist() == [1, 0, 1]
    assert env.step(2)[1:4] == (-1, True, False)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    env.reset()
    assert [env.step(0)[3] for _ in range(4)] == [False, False, False, True]


@pytest.mark.parametrize(
    ("game", "bot", "shots"), [("torpedo", "density", 23.65), ("lap:size=6x6", "entropy", 7.0)]
)
def test_a_bot_needs_its_usual_shots_in_the_vector_environment(game, bot, shots):
    envs = gymnasium.make_vec("fogbench/Hunt-v0", num_envs=64, game=game)
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(envs, buffer_length=1000)
    seen, info = envs.reset(seed=1)
    is_over, firsts = np.zeros(64, bool), np.zeros(64)
    while not firsts.all():
        views = envs.unwrapped.views()
        assert seen in envs.observation_space and (seen == views.observations()).all()
        assert (info["action_mask"] == views.masks()).all()
        actions = views.actions(bot)
        assert (actions[is_over] == -1).all()
        seen, rewards, solved, _, info = envs.step(np.where(is_over, -1, actions.clip(0)))
        assert (rewards == np.where(is_over, 0, -1)).all() and not seen[is_over].any()
        is_over = solved
        if solved.any():
            firsts = np.where(solved & (firsts == 0), info["episode"]["l"], firsts)
    assert abs(firsts.mean() - shots) < 0.07 * shots


def test_a_copy_of_an_environment_plays_on_by_itself():
    env, duel = gymnasium.make("fogbench/Hunt-v0", game="lap"), DuelEnv()
    env.reset(seed=1), env.step(3), duel.reset(seed=1)
    twin = copy.deepcopy(env)
    assert (twin.step(9)[0] == env.step(9)[0]).all()
    twin.step(20), copy.deepcopy(duel).step(0)
    assert env.unwrapped.action_masks()[20] and duel.observe("player_0")["action_mask"].all()


def last_cells(task):
    return ".aa"


@pytest.mark.parametrize(
    ("game", "hider"),
    [*((game, "uniform") for game in GAMES), ("classic:size=3x1,fleet=2", last_cells)],
)
def test_a_pickled_environment_plays_on_as_the_first_does(game, hider):
    settings = {"game": game, "hider": hider, "max_steps": 5}
    env = gymnasium.make("fogbench/Hunt-v0", **settings)
    envs, duel = gymnasium.make_vec("fogbench/Hunt-v0", 3, **settings), DuelEnv(game, hider)
    env, envs, duel = pickle.loads(pickle.dumps((env, envs, duel)))
    env.reset(seed=1), envs.reset(seed=1), duel.reset(seed=1)

    def play(env, envs, duel, action):
        one, many = env.step(action), envs.step([action, 0, 2])
        duel.step(action)
        turn = duel.agent_selection, duel.last()
        if any(duel.terminations.values()):
            duel.reset()
        return one, env.reset() if any(one[2:4]) else None, many, turn

    twins = env, envs, duel
    for step, action in enumerate(np.arange(14) * 7 % env.action_space.n):
        if step in (0, 2, 5):
            twins = pickle.loads(pickle.dumps(twins))
        assert data_equivalence(play(*twins, action), play(env, envs, duel, action), exact=True)


@pytest.mark.parametrize("mode", AutoresetMode)
def test_the_vector_form_does_as_gymnasiums_own(mode):
    settings = {"game": "classic:size=3x1,fleet=2", "hider": last_cells, "max_episode_steps": 4}
    ours = gymnasium.make_vec("fogbench/Hunt-v0", 3, autoreset_mode=mode, **settings)
    own = {"autoreset_mode": mode}
    theirs = gymnasium.make_vec("fogbench/Hunt-v0", 3, "sync", own, **settings)
    assert ours.metadata == theirs.metadata and data_equivalence(ours.reset(), theirs.reset())
    for step in range(12):
        actions = np.array([0, 1 + step % 2, step % 3])
        (*got, info), (*wanted, their_info) = ours.step(actions), theirs.step(actions)
        assert data_equivalence(got, wanted) and info.keys() == their_info.keys()
        assert (info["action_mask"] == their_info["action_mask"]).all()
        assert np.array_equal(ours.call("action_masks"), theirs.call("action_masks"))
        ended = got[2] | got[3]
        if "final_obs" in info:
            assert data_equivalence(list(info["final_obs"]), list(their_info["final_obs"]))
            masks = (it["final_info"]["action_mask"][ended] for it in (info, their_info))
            assert np.array_equal(*masks)
        if mode == AutoresetMode.DISABLED and ended.any():
            with pytest.raises(gymnasium.error.ResetNeeded):
                ours.step(actions)
            seen = (envs.reset(options={"reset_mask": ended})[0] for envs in (ours, theirs))
            assert np.array_equal(*seen)
    assert ours.get_attr("action_space") == theirs.get_attr("action_space")


def test_a_list_of_seeds_gives_the_boards_of_environments_in_other_processes():
    def boards(mode, **settings):
        game = {"render_mode": "ansi", "max_steps": 1}
        envs = gymnasium.make_vec("fogbench/Hunt-v0", 2, mode, **game, **settings)
        envs.reset(seed=[5, 9]), envs.step(np.array([0, 1]))
        shown = envs.render(), [view.turns for view in envs.call("view")]
        envs.close()
        return shown

    ours = boards("vector_entry_point")
    assert ours == boards("async") and ours[0][0] != ours[0][1] and "The board" in ours[0][0]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"seed": [1]}, "one seed or 2"),
        ({"seed": [1, -1]}, "`seed` must be"),
        ({"options": {"reset_mask": [0, 1]}}, "2 booleans"),
        ({"options": {"reset_mask": [False, True]}}, "every hunt"),
    ],
)
def test_a_bad_reset_is_refused(arguments, words):
    with pytest.raises(ValueError, match=words):
        gymnasium.make_vec("fogbench/Hunt-v0", 2).reset(**arguments)


def test_a_hider_may_be_a_spec_or_a_program():
    with open("hider.py", "w") as file:
        file.write("import fogbot\nfogbot.run('h', hide=lambda task: '.aa')")
    assert (
        fogbench.Game("classic:size=3x1,fleet=2").boards(2, "exec:python hider.py") == [".aa"] * 2
    )
    game = fogbench.Game("classic")
    rims = [
        sum(game.grid(board)[0].astype(bool).sum() for board in game.boards(200, hider))
        for hider in ("uniform", "edges")
    ]
    assert rims[1] > 1.5 * rims[0]


@pytest.mark.parametrize(
    ("actions", "error", "words"),
    [
        ([0, 36], ValueError, "36 is no action"),
        ([0], ValueError, "give 2 actions"),
        ([0.5, 1], TypeError, "an action is"),
    ],
)
def test_a_bad_action_changes_nothing(actions, error, words):
    envs = gymnasium.make_vec("fogbench/Hunt-v0", num_envs=2)
    with pytest.raises(ValueError, match="reset"):
        envs.step([0, 0])
    envs.reset()
    with pytest.raises(error, match=words):
        envs.step(actions)
    assert envs.action_masks().all()


def test_the_duel_is_won_as_in_a_tournament():
    for actions, winner in [
        ([1, 1, 2], "player_0"),
        ([0, 1, 1, 2], "player_1"),
        ([0, 0, 0], "player_1"),
        ([np.array(1), np.array([1]), np.int8(2)], "player_0"),
    ]:
        env = DuelEnv("classic:size=3x1,fleet=2", hider=lambda task: ".aa")
        env.reset()
        for action in actions:
            env.step(action)
        assert env.rewards[winner] == 1 and sum(env.rewards.values()) == 0
        assert (env.observe("player_0")["rival"] == env.observe("player_1")["observation"]).all()


def test_under_hit_again_an_agent_keeps_the_turn_until_it_misses():
    spec = "classic:size=4x1,fleet=2+1,hit=again"
    api_test(DuelEnv(spec), num_cycles=50)
    env = DuelEnv(spec, hider=lambda task: "aa.b")
    env.reset()
    movers = []
    for action in [0, 2, 3, 0, 1]:
        movers.append(env.agent_selection[-1])
        env.step(action)
    assert movers == list("00111") and env.rewards["player_1"] == 1
    assert env.game.rules["hit"] == "again" and "hit" not in DuelEnv("classic").game.rules


def test_the_adapter_restarts_a_hunt_at_once_and_tells_its_length(monkeypatch):
    # A stand-in for the base class, since the real one brings PyTorch along.
    class VecEnv:
        def __init__(self, num_envs, *spaces):
            self.num_envs, self._seeds, self.metadata = num_envs, [1], {}

        _reset_seeds = staticmethod(lambda: None)
        _get_indices = staticmethod(lambda indices: range(2))

    stand_in = types.SimpleNamespace(VecEnv=VecEnv, Monitor=object, __spec__="there")
    for module in ("", ".common.vec_env", ".common.monitor"):
        monkeypatch.setitem(sys.modules, f"stable_baselines3{module}", stand_in)
    from fogbench.sb3 import HuntVecEnv

    envs = HuntVecEnv(2, "classic:size=3x1,fleet=1", hider=lambda task: "a..")
    envs.reset()
    envs.step_async(np.array([0, 1]))
    seen, rewards, is_over, infos = envs.step_wait()
    assert (rewards.tolist(), is_over.tolist()) == ([-1, -1], [True, False])
    assert infos[0]["terminal_observation"].any() and not seen[0].any() and seen[1].any()
    assert np.stack(envs.env_method("action_masks")).tolist() == [[1, 1, 1], [1, 0, 1]]
    envs.step_async(np.array([0, 0]))
    episodes = [info["episode"] for info in envs.step_wait()[3]]
    assert [(it["r"], it["l"]) for it in episodes] == [(-1, 1), (-2, 2)] and infos[1] == {}
    assert infos[0]["is_success"] and envs.env_is_wrapped(object) == [True, True]
