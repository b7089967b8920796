import os
import pickle
import runpy
import signal
import subprocess
import sys
from pathlib import Path

import fogbench
import numpy as np
import pytest
from fogbench import Bot, BotError, Results

EVERYTHING = """
import sys
import fogbench, fogbot

def choose(hunt):
    # Each thing that a bot is told has a part in its moves.
    hunt.random.seed(repr([hunt.random.random(), hunt.game, hunt.rules, hunt.params, hunt.turns,
                           hunt.rival_turns, hunt.own_board, hunt.starts]))
    if hunt.game == "lap" and (board := fogbench.view(hunt).proof()):
        return fogbot.Claim(board)
    return hunt.random.choice(hunt.open_shots())

def hide(task):
    return fogbench.Game(task.params["game"]).boards(1, seed=task.random.getrandbits(60))[0]

def end(hunt, ending):
    with open(f"{__name__}.ends", "a") as file:
        print(ending, hunt.turns, hunt.rival_turns, file=file)

if __name__ == "__main__":
    fogbot.run("mine", choose=choose, hide=hide, end=end, watches_rival=True)
"""


def first_open(hunt):
    return hunt.open_shots()[0]


@pytest.mark.parametrize("game", ["torpedo", "classic:size=6x5,fleet=3+2", "lap:size=4x4"])
def test_a_bot_plays_the_same_games_in_process_and_as_a_program(game):
    Path("mine.py").write_text(EVERYTHING)
    parts, params = runpy.run_path("mine.py", run_name="inside"), {"game": game}
    inside = Bot(
        parts["choose"], hide=parts["hide"], end=parts["end"], watches_rival=True, params=params
    )
    for out, bot in [("in", inside), ("out", Bot("exec:python mine.py", params=params))]:
        bots = {"mine": bot, "random": "random"}
        fogbench.tourney(game, bots, rounds=6, seed=1, threads=1, out=out)
    for table in ("games.csv", "standings.csv", "solo.csv"):
        assert Path("in", table).read_text() == Path("out", table).read_text()
    moves = [
        [row["moves"] for row in Results.open(out).records("recorded")] for out in ("in", "out")
    ]
    assert moves[0] == moves[1] != []
    ends = [Path(f"{name}.ends").read_text().splitlines() for name in ("inside", "__main__")]
    assert sorted(ends[0]) == sorted(ends[1])


def test_results_are_records_tables_and_a_page_and_nothing_is_written():
    bots = {"007": first_open, "NA": "density", "a:b=c": "parity"}
    results = fogbench.tourney(game="torpedo", rounds=100, seed=7, bots=bots)
    assert [row["bot"] for row in results.standings] == ["NA", "a:b=c", "007"]
    assert results.standings[0]["games"] == 400 and results.failures == []
    assert results.table("standings").to_dict("records") == results.standings
    assert results.table("failures").empty
    assert "Head to head" in results._repr_html_() and "NA" in repr(results)
    assert pickle.loads(pickle.dumps(results)).standings == results.standings
    assert os.listdir() == []
    with pytest.raises(ValueError, match="needs a stored run"):
        results.records("games")


def test_a_stored_run_opens_resumes_and_replays_without_its_function():
    bots = [first_open, "density"]
    fogbench.tourney("torpedo", bots, rounds=4, out="grown")
    grown = fogbench.tourney("torpedo", bots, rounds=9, out="grown", resume=True)
    assert grown.standings == fogbench.tourney("torpedo", bots, rounds=9, seed=grown.seed).standings
    stored = Results.open("grown")
    assert stored.standings == grown.standings and len(stored.table("games")) == 18
    game = stored.records("games")[-1]
    assert f"{game['winner']} wins" in stored.replay(8, game["starter"], game["second"])
    changed = {"first_open": lambda hunt: hunt.open_shots()[-1], "density": "density"}
    with pytest.raises(ValueError, match="has changed"):
        fogbench.tourney("torpedo", changed, rounds=12, out="grown", resume=True)


def test_a_batched_bot_gets_many_views_and_plays_as_it_would_alone():
    sizes = []

    @fogbench.batched
    def net(views):
        sizes.append(len(views))
        return np.where(views.masks(), views.chances().reshape(len(views), -1), -1).argmax(axis=1)

    results = fogbench.solo("torpedo", [net, "posterior"], rounds=200, out="o")
    assert max(sizes) == 256
    assert results.solo[0]["mean_shots"] == results.solo[1]["mean_shots"]
    assert "solved the board" in results.replay(199, "net")
    sweep = fogbench.batched(lambda views: views.masks().argmax(axis=1))
    assert fogbench.tourney("lap:size=4x4", [sweep, "gambler"], rounds=20).solo[0]["solved"] == 40


@fogbench.batched
def spoils_one(views):
    actions = views.masks().argmax(axis=1)
    actions[0] = -1 if len(views) == views.params["at"] else actions[0]
    return actions


def test_a_batched_bot_has_params_and_a_wrong_action_costs_one_hunt():
    bot = pickle.loads(pickle.dumps(Bot(spoils_one, params={"at": 100})))
    results = fogbench.solo("torpedo", [bot, bot], rounds=50, keep_going=True)
    assert [(row["bot"], row["solved"]) for row in results.solo] == [
        ("spoils_one", 99),
        ("spoils_one 2", 99),
    ]


def test_solo_takes_hiders_and_compare_gives_a_verdict():
    hiders = {"left": lambda task: "aa.", "any": "uniform"}
    results = fogbench.solo("classic:size=3x1,fleet=2", first_open, hiders, rounds=20)
    assert (results.solo[0]["hider"], results.solo[0]["mean_shots"]) == ("left", 2)
    [verdict] = fogbench.compare("torpedo", ["density", first_open])
    assert verdict["is_stronger"] is True and verdict["win_low"] > 0.5
    [row] = fogbench.solo(bots=Bot(first_open, game="battleship"), rounds=1).solo
    assert row["game"] == "torpedo"


def test_an_exception_forfeits_with_its_traceback():
    def shaky(hunt):
        return hunt.open_shots()[0 if len(hunt.turns) < 3 else 99]

    with pytest.raises(BotError, match="(?s)`shaky` keeps failing.*in shaky.*IndexError") as caught:
        fogbench.tourney("torpedo", [shaky, "random"])
    assert isinstance(caught.value.__cause__, IndexError)
    results = fogbench.tourney("torpedo", [shaky, "random"], rounds=5, keep_going=True)
    assert results.standings[1]["forfeits"] == 10
    assert (results.failures[0]["turn"], "Traceback" in results.failures[0]["reason"]) == (4, True)


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        (lambda hunt: None, "must return a cell"),
        (lambda hunt: (0, 0), "already shot"),
        (lambda hunt: (10**30, 0), "no legal shot"),
        (lambda hunt: sys.exit(3), "SystemExit"),
        (lambda hunt: fogbench.Claim("x"), "claim is not a legal board"),
        (fogbench.batched(lambda views: [0]), "returned 1 actions"),
        (fogbench.batched(lambda views: views.masks()), "one action for each view"),
        (fogbench.batched(lambda views: [-1] * len(views)), "-1 is no action"),
        (Bot(first_open, hide=lambda task: None), "a board is text"),
    ],
)
def test_a_wrong_reply_is_a_failure_with_its_cause(bot, words):
    with pytest.raises(BotError, match=words):
        fogbench.tourney("torpedo", {"mine": bot, "random": "random"}, rounds=5)


@pytest.mark.parametrize(
    ("settings", "error", "words"),
    [
        ({"round": 5}, TypeError, "unknown setting `round`"),
        ({"rounds": 0}, ValueError, "rounds"),
        ({"rounds": "5"}, TypeError, "`rounds` must be a whole number"),
        ({"seed": -1}, ValueError, "`seed` must be from 0"),
        ({"move_time": float("nan")}, ValueError, "`move_time`"),
        ({"bots": [5, 6]}, TypeError, "5 is no bot"),
        ({"bots": ["densty", "random"]}, ValueError, "did you mean `density`"),
        ({"bots": {"=x": "density", "y": "random"}}, ValueError, "formula"),
        ({"bots": [Bot("density", params={"depth": 1}), "random"]}, ValueError, "depth"),
        ({"game": 5}, TypeError, "`game` must be text"),
    ],
)
def test_a_bad_argument_is_named(settings, error, words):
    with pytest.raises(error, match=words):
        fogbench.tourney(**{"game": "torpedo", **settings})


def test_the_engines_warnings_are_pythons():
    with pytest.warns(UserWarning, match="NA"):
        fogbench.solo("torpedo", {"NA": "random"}, rounds=1, out="o")


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGINT to send")
@pytest.mark.parametrize(
    "work",
    [
        "fogbench.solo('torpedo', lambda hunt: begun() or time.sleep(600), out='o')",
        "fogbench.tourney('classic', [lambda hunt: begun() or hunt.open_shots()[0], 'density'], rounds=10**9)",
        "threading.Timer(0.3, begun).start(); fogbench.tourney('lap', rounds=10**9)",
        "threading.Timer(0.3, begun).start(); fogbench.Game('lap:size=10x10,regions=2').view().chances(100)",
        "threading.Timer(0.3, begun).start(); fogbench.Game('lap').training_data(10**5)",
        "fogbench.Game('torpedo').training_data(1, teacher=lambda hunt: begun() or time.sleep(600))",
    ],
)
def test_ctrl_c_stops_work_that_would_never_end(work):
    script = "import fogbench, functools, signal, threading, time\n"
    # A job in the background starts with the signal ignored.
    script += "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
    script += "begun = functools.cache(lambda: print('begun', flush=True))\n" + work
    with subprocess.Popen(
        [sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        assert process.stdout.readline() == "begun\n"
        process.send_signal(signal.SIGINT)
        try:
            assert process.communicate(timeout=60)[1].strip().endswith("KeyboardInterrupt")
        finally:
            process.kill()


@pytest.mark.skipif(sys.platform == "win32", reason="it has no alarm")
def test_ctrl_c_waits_for_no_bot_to_prepare_and_leaves_no_study_at_work():
    script = """if True:
        import fogbench, signal, time
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        def interrupt(work, *arguments, **settings):
            signal.setitimer(signal.ITIMER_REAL, 0.3)
            try:
                work(*arguments, **settings)
            except KeyboardInterrupt:
                return time.process_time()
        used = interrupt(fogbench.analyse, "classic", "density", rounds=1000)
        time.sleep(0.3)
        assert time.process_time() - used < 0.05
        game = fogbench.Game("classic:size=4x4,fleet=3+2")
        assert interrupt(game.view().move, "minimax") - used < 5
        assert interrupt(game.boards, 1, "minimax") - used < 5
    """
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_function_that_uses_no_chance_has_an_exact_mean():
    game, first = "classic:size=5x1,fleet=1+1", fogbench.batched(lambda it: it.masks().argmax(1))
    bots = {"plain": lambda hunt: hunt.open_shots()[0], "batched": first}
    fogbench.solo(game, bots, exact=True, out="o")
    assert [row["mean_shots"] for row in fogbench.Results.open("o").solo] == [4, 4]
    with pytest.raises(ValueError, match="no single decision tree"):
        fogbench.solo(game, lambda hunt: hunt.random.choice(hunt.open_shots()), exact=True)


def test_the_command_comes_with_the_package():
    def fogbench_command(*words):
        return subprocess.run(["fogbench", *words], capture_output=True, text=True, check=False)

    assert fogbench_command("--version").stdout == f"fogbench {fogbench.__version__}\n"
    assert fogbench_command("count", "--game", "nothing").returncode == 2
    assert fogbench_command("new", "python", "bot").returncode == 0
    assert fogbench_command("check", "--game", "torpedo", "--bot", "dir:bot").returncode == 0


def test_a_function_joins_a_stored_run_and_the_others_are_not_asked_again(tmp_path):
    begun = []

    def old(hunt):
        begun.extend([] if hunt.turns else [hunt])
        return hunt.random.choice(hunt.open_shots())

    bots = {"old": old, "parity": "parity"}
    first = fogbench.tourney("torpedo", bots, rounds=20, out=tmp_path / "first")
    bots["new"] = lambda hunt: hunt.open_shots()[0]
    fresh = fogbench.tourney("torpedo", bots, rounds=20, anchor="parity", seed=first.seed)
    begun.clear()
    joined = fogbench.tourney("torpedo", bots, rounds=20, anchor="parity", reuse=tmp_path / "first")
    assert (joined.standings, joined.reused_hunts) == (fresh.standings, 40)
    assert len(begun) == 4, "three for its fingerprint, and one to compare with the record"
    assert [row["elo"] for row in joined.standings if row["bot"] == "parity"] == [0]
    with pytest.raises(ValueError, match="another seed"):
        fogbench.solo("torpedo", bots, seed=2, reuse=tmp_path / "first")
    with pytest.raises(ValueError, match="unknown anchor"):
        fogbench.tourney("torpedo", bots, anchor=["parity", "nobody"])


def test_results_are_exported_also_after_pickling(tmp_path):
    results = fogbench.tourney("torpedo", ["density", "random"], rounds=5, out=tmp_path / "run")
    paths = results.export(tmp_path / "paper")
    assert "| density |" in (tmp_path / "paper" / "torpedo-standings.md").read_text()
    assert sorted(paths) == sorted((tmp_path / "paper").iterdir())
    assert pickle.loads(pickle.dumps(results)).export(tmp_path / "paper") == paths


def test_a_series_has_one_dict_for_hiding_and_seeking(tmp_path):
    game, seen, results = fogbench.Game("torpedo"), [], []

    def hide(task):
        seen.append(task.series.get("games", 0))
        return "aa.b../a...c./..dd../e....f/....../..g..."

    def end(hunt, ending):
        assert hunt.rival_turns == []
        hunt.series["games"] = hunt.series.get("games", 0) + 1
        results.append(hunt.won)

    bot = fogbench.Bot(lambda hunt: hunt.random.choice(hunt.open_shots()), hide=hide, end=end)
    bots = {"mine": bot, "rival": "random"}
    run = fogbench.tourney(game, bots, series=4, rounds=2, out=tmp_path / "run")
    assert seen == [0, 1, 2, 3] * 2
    assert results == [row["winner"] == "mine" for row in run.records("games")]
    assert [row["number"] for row in run.records("learning")] == [0, 1, 2, 3] * 2
    assert "game 3" in run.replay(1, "mine", "rival", number=3)
    seen.clear()
    fogbench.tourney(game, bots, rounds=3)
    assert (seen, results[-1]) == ([0] * 6, None)
