"""What a function gets with no setting: a right figure, and nothing lost."""

import json
import subprocess
import sys
import threading
import time
from pathlib import Path

import fogbench
import numpy as np
import pytest
from fogbench import Bot

TINY = "classic:size=3x3,fleet=2"


def recaller():
    """A random watcher that finishes a board which it knows, and the boards that it has solved."""
    known = []

    def choose(hunt):
        hits = {turn.shot for turn in hunt.turns if turn.answer != "miss"}
        misses = {turn.shot for turn in hunt.turns} - hits
        for ships in known[-50:] if len(hits) > 3 else []:
            if hits < ships and not ships & misses:
                return min(ships - hits)
        return hunt.random.choice(hunt.open_shots())

    def end(hunt, ending):
        if ending == "solved":
            known.append(frozenset(turn.shot for turn in hunt.turns if turn.answer != "miss"))

    return Bot(choose, end=end, watches_rival=True), known


def test_a_function_that_caches_boards_scores_as_its_forgetful_self():
    bot, known = recaller()
    for _ in range(2):
        # Its true rate is one half. Each bound is over four standard errors away.
        run = fogbench.tourney("torpedo", [bot, "random"], rounds=100)
        assert 0.35 < run.pairs[0]["win_rate"] < 0.65
        [verdict] = fogbench.compare("torpedo", [bot, "random"], rounds=100)
        assert 0.35 < verdict["win_rate"] < 0.65 and verdict["seed"] != run.seed
    # Two of 27 million layouts may be alike by chance.
    assert len(set(known)) >= len(known) - 2 > 1000


def test_tune_refuses_a_bot_or_a_rival_that_remembers_and_a_file_that_is_no_journal():
    space = {"blunder": (0.0, 1.0)}
    with pytest.raises(ValueError, match="`the bot` remembers boards"):
        fogbench.tune(recaller()[0], space, game="torpedo", rounds=10)
    with pytest.raises(ValueError, match="`the rival` remembers boards"):
        fogbench.tune("density", space, game="torpedo", rounds=10, rival=recaller()[0])
    Path("notes.txt").write_text("mine")
    with pytest.raises(ValueError, match="is no journal"):
        fogbench.tune("density", space, game="torpedo", rounds=10, storage="notes.txt")
    assert Path("notes.txt").read_text() == "mine"


def weighted(hunt):
    return hunt.open_shots()[int(hunt.params["weights"][len(hunt.turns)])]


def test_params_count_by_their_values():
    def play(last, **settings):
        weights = np.zeros(100)
        weights[99] = last
        bot = Bot(weighted, params={"weights": weights})
        return fogbench.solo("classic", bot, rounds=2, **settings)

    play(0, out="o")
    assert [play(last, reuse="o").reused_hunts for last in (0, -1)] == [4, 0]
    with pytest.raises(ValueError, match="its params or its version is not the same"):
        play(-1, out="o", resume=True)


SCRIPT = """
import fogbench
LATE, calls, cache = 99, 0, {}

def pick(cells, turn):
    return cells[-1 if turn >= LATE or "x" in {"a", "b"} else 0]

def choose(hunt):
    global calls
    calls += 1
    cache[calls] = None
    return pick(hunt.open_shots(), len(hunt.turns))

bot = fogbench.Bot(choose, params={"names": {"a", "b", "c"}, "pick": pick})
fogbench.solo("torpedo", bot, rounds=1)
fogbench.solo("classic", bot, rounds=2, out="o", resume=True)
"""


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        ("rounds=1)", "rounds=3)  # And a comment.", True),
        ("= 99", "= 98", False),
        ("turn >= LATE", "turn > LATE", False),
    ],
)
def test_a_function_is_its_code_and_constants_in_any_process(old, new, is_same):
    for script, is_accepted in [(SCRIPT, True), (SCRIPT.replace(old, new), is_same)]:
        Path("mine.py").write_text(script)
        done = subprocess.run([sys.executable, "mine.py"], capture_output=True, check=False)
        assert (done.returncode == 0) == is_accepted, done.stderr
    assert is_same or b"has changed" in done.stderr


def test_no_hunt_sees_what_another_did_to_the_rules_or_the_params():
    def spoil(task):
        assert task.params["small"][0] == 0 and not task.params["large"].flags.writeable
        task.params["small"][0] = 1
        return task.rules["fleet"].pop() and task.params["deep"][0]["list"].pop()

    params = {"deep": ({"list": [1]},), "small": np.zeros(1), "large": np.zeros(10_000)}
    bot = Bot(
        lambda hunt: (hunt.turns or spoil(hunt)) and hunt.open_shots()[0],
        hide=lambda task: spoil(task) and "aa./.../...",
        params=params,
    )
    assert fogbench.tourney(TINY, [bot, "random"], rounds=5).failures == []


@pytest.mark.parametrize("threads", [1, 2])
def test_a_function_is_charged_the_time_that_it_spends(threads):
    spent = []

    def burn(hunt):
        start = time.thread_time()
        while time.thread_time() < start + 0.002:
            pass
        spent.append(0.002)
        return hunt.open_shots()[0]

    rows = fogbench.solo(TINY, [burn, "random"], rounds=5, threads=threads).records("timing")
    assert rows[0]["cpu_seconds"] >= sum(spent) > rows[1]["cpu_seconds"]


class Skipper:
    def __init__(self):
        self.skipped, self.calls, self.lock = [0], [], threading.Lock()

    def __call__(self, hunt):
        self.calls.append(hunt.random.random())
        return hunt.open_shots()[self.skipped[0] * (len(hunt.turns) > 50)]


def test_the_data_of_a_bot_count_but_for_what_it_changes_as_it_plays():
    bot = Skipper()
    fogbench.solo("classic", bot, rounds=2, out="o")
    assert fogbench.solo("classic", bot, rounds=2, reuse="o").reused_hunts == 4
    assert fogbench.solo("classic", Skipper(), rounds=2, reuse="o").reused_hunts == 4
    bot.skipped[0] = -1
    assert fogbench.solo("classic", bot, rounds=2, reuse="o").reused_hunts == 0


def skipping(hunt):
    return hunt.open_shots()[hunt.params["place"]]


def test_compare_gives_the_paired_difference_in_shots():
    [verdict] = fogbench.compare("torpedo", ["density", "random"], rounds=100, seed=1)
    low, high = verdict["difference_low"], verdict["difference_high"]
    assert low < verdict["shots_difference"] < high < 0


def test_a_stored_run_keeps_the_params_of_its_functions_and_offers_no_command():
    bots = {"mine": Bot(skipping, params={"place": -1}), "other": "random"}
    fogbench.solo(TINY, bots, rounds=2, out="o")
    assert fogbench.solo(TINY, bots, rounds=3, out="o", resume=True).solo[0]["hunts"] == 6
    assert fogbench.solo(TINY, bots, rounds=3, out="again", reuse="o").reused_hunts >= 6
    for folder in map(Path, ["o", "again"]):
        assert json.loads((folder / "params.json").read_text()) == {"mine": {"place": -1}}
        page = (folder / "report.html").read_text(encoding="utf-8")
        assert "own functions played" in page and "The command that repeats" not in page


def test_a_run_that_is_stopped_keeps_them_too():
    def end(hunt, ending):
        if Path("o/run.toml").exists():
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fogbench.solo(TINY, Bot(skipping, end=end, params={"place": 0}), rounds=50, out="o")
    assert json.loads(Path("o/params.json").read_text()) == {"skipping": {"place": 0}}


def test_params_replace_no_file_and_go_into_no_other_run():
    bot = Bot(skipping, params={"place": 0})
    fogbench.solo(TINY, bot, rounds=2, out="o")
    Path("o/params.json").write_text("mine")
    fogbench.solo(TINY, bot, rounds=3, out="o", resume=True)
    assert Path("o/params.json").read_text() == "mine"
    fogbench.solo(TINY, "random", rounds=2, out="other")
    with pytest.raises(ValueError, match="never overwritten"):
        fogbench.solo(TINY, bot, rounds=2, out="other")
    assert not Path("other/params.json").exists()


def test_a_replay_starts_no_process(monkeypatch):
    run = fogbench.solo(TINY, {"mine": Bot(skipping, params={"place": 0})}, rounds=2, out="o")
    monkeypatch.setenv("PATH", "")
    monkeypatch.delattr(subprocess, "Popen")
    monkeypatch.setattr(sys, "executable", "")
    assert "mine solved the board" in run.replay(1, "mine", seat=1)
