import runpy
from pathlib import Path

import fogbench
import numpy as np
import optuna
import pytest

SCRIPT = """
import fogbot

def choose(hunt):
    # The ship is always in the last column, so each shot elsewhere is wasted.
    wasted = hunt.params.get("waste", 5) + 3 * (hunt.params.get("mode", "b") != "a")
    return (len(hunt.turns), 0) if len(hunt.turns) < wasted else (11, 0)

if __name__ == "__main__":
    fogbot.run("mine", choose=choose)
"""
ROW = {"game": "classic:size=12x1,fleet=1", "hider": lambda task: "...........a"}


@pytest.mark.parametrize("is_program", [False, True])
def test_whole_and_categorical_params_reach_a_function_or_a_program(is_program):
    Path("mine.py").write_text(SCRIPT)
    parts = runpy.run_path("mine.py")
    bot = "exec:python mine.py" if is_program else parts["choose"]
    space = {"waste": (0, 1), "mode": ["a", "b"]}
    tuned = fogbench.tune(bot, space, **ROW, trials=10, rounds=10)
    assert tuned.params == {"waste": 0, "mode": "a"}
    assert (tuned.best["mean_shots"], tuned.default["mean_shots"]) == (1, 9)
    assert "default  mean_shots 9.000" in str(tuned)


def test_losers_are_pruned_and_the_winner_is_measured_on_other_boards():
    tuned = fogbench.tune(
        "density:blunder=0.5",
        {"blunder": (0.0, 1.0)},
        game="torpedo",
        trials=15,
        rounds=200,
        fresh_rounds=200,
    )
    pruned = tuned.study.get_trials(states=[optuna.trial.TrialState.PRUNED])
    assert len(pruned) >= 5 and all(len(trial.intermediate_values) < 10 for trial in pruned)
    assert tuned.best["shots_high"] < tuned.default["shots_low"]
    assert tuned.best["mean_shots"] != pytest.approx(tuned.study.best_value, abs=1e-4)


def test_trials_share_their_boards():
    tuned = fogbench.tune("parity", {"blunder": [0.2]}, game="torpedo", trials=2, rounds=50)
    first, second = (trial.intermediate_values for trial in tuned.study.trials)
    assert second.items() <= first.items() and len(set(first.values())) > 5


def test_a_study_resumes_and_refuses_other_settings():
    def tune(trials, **changes):
        settings = {
            "game": "torpedo",
            "rival": "parity",
            "rounds": 20,
            "storage": "study.log",
            **changes,
        }
        return fogbench.tune("density", {"blunder": (0.0, 1.0)}, trials=trials, **settings)

    before = [trial.params for trial in tune(3).study.trials]
    tuned = tune(6)
    after = [trial.params for trial in tuned.study.trials]
    assert after[:3] == before and len({params["blunder"] for params in after}) == 6
    assert tuned.best["rival"] == "rival" and tuned.best["games"] == 160
    with pytest.raises(ValueError, match="holds the study of"):
        tune(9, game="classic")


@pytest.mark.parametrize(
    "space", [{}, {"blunder": 0.5}, {"blunder": ("a", "b")}, {"depth": (1, 2)}]
)
def test_a_bad_space_is_refused(space):
    with pytest.raises(ValueError, match="`space`|blunder|depth"):
        fogbench.tune("density", space, game="torpedo")


def test_a_study_notices_another_bot_and_one_that_ignores_or_lacks_its_params():
    def tune(bot, **settings):
        return fogbench.tune(bot, {"k": (0, 3)}, game="torpedo", trials=2, rounds=10, **settings)

    with pytest.raises(fogbench.BotError, match="set its defaults"):
        tune(lambda hunt: hunt.params["k"])
    with pytest.warns(UserWarning, match="does the bot read"):
        tune(lambda hunt: hunt.open_shots()[0], storage="s.log")
    with pytest.raises(ValueError, match="another `code or params`"):
        tune(lambda hunt: hunt.open_shots()[-1], storage="s.log")
    with pytest.raises(ValueError, match="another `bot`"):
        tune(fogbench.Bot(lambda hunt: hunt.open_shots()[0], params={"j": 1}), storage="s.log")


def wasteful(hunt):
    waste = 6 // hunt.params.get("k", 1)
    return (len(hunt.turns), 0) if len(hunt.turns) < waste else (11, 0)


def test_a_failing_trial_is_named_and_the_study_goes_on():
    def tune(choices, trials, **settings):
        return fogbench.tune(wasteful, {"k": choices}, **ROW, trials=trials, rounds=10, **settings)

    for trials in (8, 9):
        with pytest.warns(UserWarning, match=r"(?s)trials failed.*{'k': 0}.*ZeroDivisionError"):
            tuned = tune(np.array([0, 6]), trials, storage="s.log")
        assert tuned.params == {"k": 6} and len(tuned.study.trials) == trials
    with pytest.raises(fogbench.BotError, match="every trial failed; the first had {'k': 0}"):
        tune([np.int64(0)], 2, storage="t.log")
    with pytest.raises(ValueError, match="`storage` cannot hold"):
        tune([(1, 2)], 2, storage="u.log")


def test_a_journal_outlives_a_torn_line_and_its_sharers_play_different_trials(monkeypatch):
    def tune(trials):
        space = {"blunder": (0.0, 1.0)}
        settings = {"game": "torpedo", "rounds": 10, "storage": "s.log"}
        return fogbench.tune("density", space, trials=trials, **settings).study.trials

    tune(1)
    with open("s.log", "a") as journal:
        journal.write('{"op_code":4,"worker')
    report = optuna.Trial.report

    def let_another_in(*arguments):
        monkeypatch.setattr(optuna.Trial, "report", report)
        tune(3)
        report(*arguments)

    monkeypatch.setattr(optuna.Trial, "report", let_another_in)
    trials = tune(5)
    assert len({trial.params["blunder"] for trial in trials}) == len(trials) == 5
