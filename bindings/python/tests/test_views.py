import multiprocessing
import pickle
import random
import sys
import threading
import time

import fogbench
import numpy as np
import pytest
from fogbench import Claim, Game


def test_chances_counts_and_samples_of_a_small_position():
    view = Game("classic:size=4x1,fleet=2").view([("B-1", "hit")])
    assert view.chances().tolist() == [[0.5, 1, 0.5, 0]]
    assert (view.count(), view.outlook().margins.max()) == (2, 0)
    assert view.open_shots() == [(0, 0), (2, 0), (3, 0)]
    assert {tuple(board[0]) for board in view.sample(40)} == {(1, 1, 0, 0), (0, 1, 1, 0)}
    assert Game("torpedo").view().count() == 27_552_184


def test_a_turn_may_be_written_in_any_of_its_forms():
    game = pickle.loads(pickle.dumps(Game("classic")))
    turns = game.view("B-2 hit; C-2 sunk 2; A-5 miss").turns
    assert turns == [
        ((1, 1), "hit", None, None, None),
        ((2, 1), "sunk", 2, None, None),
        ((0, 4), "miss", None, None, None),
    ]
    assert game.view(turns).turns == turns
    assert game.view([(np.array([1, 1]), "HIT")]).turns == turns[:1]


def test_an_observation_holds_every_answer_and_the_order_of_the_hits():
    planes = Game("classic").view("C-2 hit; A-5 miss; B-2 sunk 2").observation()
    assert planes[:, 4, 0].tolist() == [1, 0, 0, 0, 0]
    assert planes[:, 1, 2].tolist() == [0, 1, 0, 0, 0]
    assert planes[:, 1, 1].tolist() == [0, 0, 1, 2, 1]
    assert planes.sum() == 6
    planes = Game("lap").view([("C2", [0, 2, 1, 1])]).observation()
    assert (planes.shape, planes[:, 1, 2].tolist()) == ((5, 7, 7), [1, 0, 2, 1, 1])


def test_the_mirror_cells_of_lap_have_one_chance_and_a_margin():
    outlook = Game("lap").view([("B2", "0,2,1,1")]).outlook()
    assert outlook.count is None
    assert np.allclose(outlook.chances.sum(axis=2), 1)
    for y, x in [(3, 7), (7, 3)]:
        assert abs(outlook.chances[y, x, 0] - 0.49) < 0.03
        assert 0 < outlook.margins[y, x, 0] < 0.03


def test_lap_is_solved_by_its_entropies_and_its_proof():
    game = Game("lap:size=4x4,regions=2")
    data = game.training_data(1, seed=4)
    last, board = data.views[-1], data.boards[-1]
    assert last.proof() is None and last.entropy_margin() == 0
    assert last.entropies().argmax() == data.actions[-1]
    assert len(last.candidates().boards) == last.count()
    x, y = last.move("entropy")
    answer = np.bincount(board[y : y + 2, x : x + 2].ravel(), minlength=2)
    solved = game.view([*last.turns, ((x, y), answer)])
    assert solved.move("entropy") == Claim(solved.proof())
    assert (game.grid(solved.proof()) == board).all()


def test_a_very_rare_answer_in_lap_is_not_taken_for_a_wrong_one():
    turns = [("D4", "0310"), ("F6", "0301"), ("B6", "0022"), ("D2", "1003")]
    view = Game("lap").view(turns)
    assert view.proof() is None
    assert view.entropies().max() > 2
    for board in view.candidates().boards:
        assert list(np.bincount(board[1:3, 3:5].ravel())) == [1, 0, 0, 3]


@pytest.mark.parametrize("spec", ["torpedo", "classic:size=7x5,fleet=4+3+2", "lap:size=6x4"])
def test_training_data_agrees_with_its_views_and_its_boards(spec):
    game = Game(spec)
    data = game.training_data(5, explore=0.3, seed=1)
    assert set(data.hunts) == set(range(5))
    assert data.masks[np.arange(len(data.actions)), data.actions].all()
    for at in range(0, len(data.views), 7):
        view = game.view(data.views[at].turns)
        assert (view.observation() == data.observations[at]).all()
        assert (view.chances(0.01) == data.chances[at]).all()
    if game.name == "lap":
        truth = np.take_along_axis(data.chances, data.boards[..., None].astype(int), axis=3)
        assert (truth[data.margins.max(axis=(1, 2, 3)) == 0] > 0).all()
    else:
        assert (data.views.actions("density") == data.actions).all()
        assert (data.chances[data.boards > 0] > 0).all()
        assert not data.boards[data.observations[:, 0] == 1].any()
    assert (game.training_data(5, explore=0.3, seed=1).actions == data.actions).all()


def test_a_function_teaches_as_the_bot_that_it_asks():
    def lessons(teacher):
        data = Game("torpedo").training_data(4, teacher=teacher, explore=0.3, effort=None)
        return data.actions.tolist(), data.hunts.tolist(), data.observations.tobytes()

    sizes = []
    batched = fogbench.batched(lambda views: sizes.append(len(views)) or views.actions("density"))
    plain = lessons(lambda hunt: fogbench.view(hunt).move("density"))
    assert plain == lessons(batched) == lessons("density") and sizes[0] == 4


@pytest.mark.skipif(sys.platform != "linux", reason="only there is a fork usual")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_forked_child_can_use_a_game_that_another_thread_was_using():
    many, is_done = Game("lap:size=6x6").views([""] * 2), threading.Event()

    def work():
        while not is_done.is_set():
            many.sample(20)

    thread = threading.Thread(target=work)
    thread.start()
    time.sleep(0.1)
    child = multiprocessing.get_context("fork").Process(target=lambda: many[0].sample(1))
    child.start()
    is_done.set(), thread.join(), child.join(30), child.kill()
    assert child.exitcode == 0


def test_training_data_can_be_pickled_and_indexed():
    data = Game("lap:size=4x4").training_data(3)
    views = pickle.loads(pickle.dumps(data)).views[np.array([4, 1])]
    assert (views.observations() == data.observations[[4, 1]]).all()


def test_training_boards_are_not_those_of_a_tournament():
    hunts = fogbench.solo("classic", "random", rounds=200, each_hunt=True, out="o")
    played = {row["board"] for row in hunts.records("hunts")}
    for seed in (0, 1):
        assert played.isdisjoint(Game("classic").boards(400, seed=seed))


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Game("torpdo"), ValueError, "did you mean `torpedo`.*, lap"),
        (lambda: Game(5), TypeError, "`game` must be text"),
        (lambda: Game("lap:size=99x1"), ValueError, "size"),
        (lambda: Game("torpedo").view([("Z-9", "miss")]), ValueError, "Z-9"),
        (lambda: Game("torpedo").view([((-1, 300), "miss")]), ValueError, "no legal shot"),
        (lambda: Game("torpedo").view(["B-2"]), ValueError, "is no turn"),
        (lambda: Game("torpedo").view("B-2 hit; B-2 hit"), ValueError, "already shot"),
        (lambda: Game("lap").view("A1 4,0,0,0; B1 0,4,0,0").chances(), ValueError, "no board"),
        (lambda: Game("torpedo").view().entropies(), ValueError, "only LAP"),
        (lambda: Game("torpedo").view().move("densty"), ValueError, "did you mean"),
        (lambda: Game("torpedo").view().sample(-1), ValueError, "`count` must be from 0"),
        (lambda: Game("torpedo").view().sample(2**60), MemoryError, "too large"),
        (lambda: Game("torpedo").boards(10**15), MemoryError, "too large"),
        (lambda: Game("torpedo").training_data(10**12), MemoryError, "too large"),
        (lambda: Game("torpedo").view("C3 sunk; C4 hit").move("random"), ValueError, "no board"),
        (
            lambda: Game("lap").views(["A1 4,0,0,0; B1 0,4,0,0"])[:1].actions("sweep"),
            ValueError,
            "no board",
        ),
        (
            lambda: Game("classic:size=2x1,fleet=1").view("A1 sunk").move("random"),
            ValueError,
            "solved",
        ),
        (
            lambda: Game("torpedo").training_data(1, teacher=lambda hunt: (0, 0), explore=0.5),
            fogbench.BotError,
            "already shot",
        ),
        (
            lambda: Game("torpedo").training_data(1, teacher=lambda hunt: 1 / 0),
            fogbench.BotError,
            "ZeroDivision",
        ),
        (
            lambda: Game("torpedo").training_data(1, teacher=lambda hunt: sys.exit),
            fogbench.BotError,
            "must return a cell",
        ),
        (lambda: Game("torpedo").boards(1, lambda task: "a"), fogbench.BotError, "no legal board"),
    ],
)
def test_a_bad_argument_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call()


@pytest.mark.parametrize(
    ("spec", "answers", "bots"),
    [
        (
            "torpedo",
            ["miss", "hit", "sunk"],
            ["density", "posterior", "parity", "planner:effort=0"],
        ),
        ("classic:size=5x5,fleet=3+2", ["miss", "hit", "sunk 2"], ["hunt-target", "density"]),
        ("lap:size=4x4,regions=2", ["4,0", "3,1", "2,2", "0,4"], ["entropy", "sweep", "gambler"]),
    ],
)
def test_false_answers_give_a_result_or_a_value_error(spec, answers, bots):
    game, dice, refused = Game(spec), random.Random(1), 0
    for _ in range(40):
        shots = dice.sample(game.shots, dice.randrange(len(game.shots) + 1))
        turns = [(shot, dice.choice(answers)) for shot in shots]
        for method, *arguments in [("chances",), ("sample", 2), *(("move", bot) for bot in bots)]:
            try:
                getattr(game.view(turns), method)(*arguments)
            except ValueError:
                refused += 1
    assert 0 < refused < 40 * (2 + len(bots))


def test_a_ship_and_its_cells_reach_turns_planes_and_pickles():
    game = fogbench.Game("classic:size=4x2,fleet=2+2,named=yes,sunk=cells")
    view = game.view("A1 hit ship 0; C2 hit ship 1; B1 sunk a1 b1 ship 0; D1 miss")
    for copy in (view, pickle.loads(pickle.dumps(view)), game.view(view.turns)):
        told = [(turn.ship, turn.cells) for turn in copy.turns]
        assert told == [(0, None), (1, None), (0, [(0, 0), (1, 0)]), (None, None)]
        assert copy.turns[2] == ((1, 0), "sunk", 2, 0, [(0, 0), (1, 0)])
        assert copy.observation()[5:].tolist() == [
            [[1, 1, 0, 0], [0, 0, 2, 0]],
            [[1, 1, 0, 0], [0, 0, 0, 0]],
        ]


@pytest.mark.parametrize("game", ["hasbro", "salvo", "popgym", "classic:sunk=cells"])
def test_a_function_is_told_all_that_the_rules_tell(game):
    def relay(hunt):
        return fogbench.view(hunt).move("density")

    results = fogbench.solo(game, {"relay": relay, "density": "density"}, rounds=3, seed=1)
    rows = results.records("solo")
    assert rows[0]["mean_shots"] == rows[1]["mean_shots"] and float(rows[0]["solved"]) == 6
