"""Finds good parameters for a bot, on Optuna."""

from __future__ import annotations

import hashlib
import json
import logging
import os
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, replace
from numbers import Integral, Real
from statistics import fmean
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from . import _core
from ._bots import AnyBot, Bot, as_bot, name_of
from ._checks import need, whole
from ._core import BotError
from ._game import Game, Hider, as_game
from ._players import version_of
from ._results import figure
from ._runs import Request
from ._tables import Record

if TYPE_CHECKING:
    import optuna

STEPS = 10
"""A trial's rounds are played in this many parts, after each of which it may be dropped."""
PLAIN = (type(None), bool, int, float, str)


@dataclass(frozen=True)
class Tuned:
    """The winner of a study, measured on boards that no trial has met."""

    params: dict[str, Any]
    bot: Bot
    """The bot with those params, ready for a tournament."""
    best: Record
    """Its row of solo.csv on the fresh boards; against a rival, its row of pairs.csv."""
    default: Record
    """The same for the bot as it was given, on the same boards."""
    study: optuna.Study

    def __str__(self) -> str:
        best, default = figure(self.best), figure(self.default)
        return f"params   {self.params}\nbest     {best}\ndefault  {default}"


def tune(
    bot: AnyBot,
    space: Mapping[str, Any],
    *,
    game: str | Game,
    trials: int = 30,
    rounds: int = 500,
    fresh_rounds: int | None = None,
    hider: Hider | None = None,
    rival: AnyBot | None = None,
    storage: str | os.PathLike[str] | None = None,
    seed: int = 0,
    threads: int | None = None,
) -> Tuned:
    """Searches `space` for the params with which `bot` needs the fewest shots, or beats `rival` most.

    In `space`, (1, 5) is a range of whole numbers, (0.0, 1.0) one of reals, and a list holds
    choices; an Optuna distribution works too. Every trial meets the same boards, and one that falls
    behind the best is dropped early, as is one in which the bot fails. With a `storage` file the
    study is saved as it goes, and the same call goes on until it has `trials` in all, also in
    several processes at once.
    """
    need("optuna", "tune")
    from . import _journal

    trials, rounds = whole("trials", trials, 1), whole("rounds", rounds, STEPS)
    fresh_rounds = whole("fresh_rounds", 4 * rounds if fresh_rounds is None else fresh_rounds, 1)
    judge = _Judge(as_bot(bot), as_game(game), hider, rival, whole("seed", seed), threads)
    ranges = _distributions(space, is_stored=storage is not None)
    if storage is not None:
        _journal.check(os.fspath(storage))
    # First, so that a bot which cannot play as it was given costs no trials.
    try:
        judge.check_forgets("the bot", judge.bot)
        default = judge.row("default", judge.bot, fresh_rounds, "fresh")
    except BotError as error:
        cure = "it must also play as it is given, so set its defaults as in"
        message = f"{error}\nTo be tuned, {cure} Bot(choose, params={{...}})"
        raise BotError(message) from error.__cause__
    if rival is not None:
        judge.check_forgets("the rival", rival)
    setting = {
        "bot": _identity(bot),
        "space": repr(ranges),
        "game": judge.game.spec,
        "rounds": rounds,
        "hider": _identity(hider),
        "rival": _identity(rival),
        "seed": seed,
        "code or params": [version_of(as_bot(it)) for it in (bot, Bot(hide=hider), rival or Bot())],
    }
    study = _study(storage, "minimize" if rival is None else "maximize", setting)
    # The names of functions say little, so their play is compared too.
    probe = judge.score({}, rounds // STEPS, "step 0")
    if study.user_attrs.get("probe", probe) != probe:
        warnings.warn(
            "the bot, hider or rival plays otherwise than in the stored trials", stacklevel=2
        )
    study.set_user_attr("probe", probe)
    _search(study, judge, ranges, trials, rounds)
    first_scores = {trial.intermediate_values.get(0, probe) for trial in study.trials}
    if trials > 1 and first_scores <= {probe}:
        warnings.warn(f"no trial played otherwise; does the bot read {list(ranges)}?", stacklevel=2)
    winner = judge.with_params(study.best_params)
    judge.check_forgets("the winner", winner)
    best = judge.row("best", winner, fresh_rounds, "fresh")
    return Tuned(study.best_params, winner, best, default, study)


def _search(
    study: optuna.Study, judge: _Judge, ranges: Mapping[str, Any], trials: int, rounds: int
) -> None:
    """Plays trials until the study has so many, and then tells of those that failed."""
    import optuna

    states, cause = optuna.trial.TrialState, None
    while len(study.get_trials(deepcopy=False, states=(states.COMPLETE, states.PRUNED))) < trials:
        trial = study.ask()
        # No two trials share a number, whichever call or process began them.
        seed = judge.seed_for(f"sampler {trial.number}") % 2**32
        study.sampler = optuna.samplers.TPESampler(seed=seed)
        try:
            for name, distribution in ranges.items():
                _suggest(trial, name, distribution)
            score = judge.try_out(trial, rounds)
            outcome = "dropped" if score is None else f"{score:.3f}"
        except (BotError, ValueError) as error:
            # It counts as dropped, since the sampler learns nothing from a trial marked as failed.
            score, outcome, cause = None, "failed", cause or error
            trial.set_user_attr("failure", str(error))
        except BaseException:
            study.tell(trial, state=states.FAIL)
            raise
        study.tell(trial, score, states.PRUNED if score is None else states.COMPLETE)
        logging.getLogger("optuna").info("Trial %d, %s: %s", trial.number, trial.params, outcome)
    if failed := [it for it in study.get_trials(deepcopy=False) if "failure" in it.user_attrs]:
        first = f"the first had {failed[0].params}: {failed[0].user_attrs['failure']}"
        if not study.get_trials(deepcopy=False, states=(states.COMPLETE,)):
            raise (type(cause) if cause else BotError)(f"every trial failed; {first}") from cause
        warnings.warn(f"{len(failed)} of the trials failed; {first}", stacklevel=3)


def _suggest(trial: optuna.Trial, name: str, values: Any) -> None:
    if hasattr(values, "choices"):
        trial.suggest_categorical(name, values.choices)
    else:
        suggest: Any = trial.suggest_int if isinstance(values.low, int) else trial.suggest_float
        suggest(name, values.low, values.high, step=values.step, log=values.log)


@dataclass(frozen=True)
class _Judge:
    """Plays one bot under different params."""

    bot: Bot
    game: Game
    hider: Hider | None
    rival: AnyBot | None
    seed: int
    threads: int | None

    def __post_init__(self) -> None:
        if self.hider is not None and self.rival is not None:
            raise ValueError("a rival hides for itself; give `hider` or `rival`, not both")
        if not (self.hider is None or isinstance(self.hider, str) or callable(self.hider)):
            raise TypeError(f"`hider` must be one spec or function, not {self.hider!r}")

    def seed_for(self, purpose: str) -> int:
        """Far from the small seeds that people give their tournaments."""
        digest = hashlib.sha256(f"fogbench tune {self.seed} {purpose}".encode()).digest()
        return int.from_bytes(digest[:8], "big") >> 1

    def with_params(self, params: Mapping[str, Any]) -> Bot:
        return replace(self.bot, params={**self.bot.params, **params})

    def check_forgets(self, label: str, bot: AnyBot) -> None:
        """Every trial meets the same boards, so a bot that remembers them is refused."""
        self._request({label: bot}, {}).send(_core.check_forgets)

    def _request(self, bots: Mapping[str, AnyBot], settings: Mapping[str, Any]) -> Request:
        request = Request(self.game, bots, settings, settings)
        if self.hider is not None:
            request.add_hider(None, self.hider)
        return request

    def row(self, label: str, bot: Bot, rounds: int, purpose: str) -> Record:
        settings = {"rounds": rounds, "seed": self.seed_for(purpose), "threads": self.threads}
        is_solo = self.rival is None
        bots = {label: bot} if self.rival is None else {label: bot, "rival": self.rival}
        request = self._request(bots, settings)
        request.settings["share_boards"] = True
        run = request.play(is_solo)
        return run.solo[0] if is_solo else run.pairs[0]

    def try_out(self, trial: optuna.Trial, rounds: int) -> float | None:
        """The mean score of `trial`, unless it is dropped."""
        scores: list[float] = []
        for step in range(STEPS):
            if scores and trial.should_prune():
                return None
            share = (step + 1) * rounds // STEPS - step * rounds // STEPS
            scores.append(self.score(trial.params, share, f"step {step}"))
            trial.report(scores[-1], step)
        return fmean(scores)

    def score(self, params: Mapping[str, Any], rounds: int, purpose: str) -> float:
        row = self.row("trial", self.with_params(params), rounds, purpose)
        return float(row["mean_shots" if self.rival is None else "win_rate"])


def _distributions(space: Mapping[str, Any], is_stored: bool) -> dict[str, Any]:
    from optuna import distributions

    def choice(name: str, value: Any) -> Any:
        if isinstance(value, np.generic) and not isinstance(value, PLAIN):
            value = value.item()
        if is_stored and not isinstance(value, PLAIN):
            raise ValueError(f"`storage` cannot hold {value!r} for `{name}`; use numbers or names")
        return value

    def distribution(name: str, values: Any) -> distributions.BaseDistribution:
        if isinstance(values, distributions.CategoricalDistribution):
            values = list(values.choices)
        if isinstance(values, distributions.BaseDistribution):
            return values
        if isinstance(values, np.ndarray):
            values = values.tolist()
        if isinstance(values, list | range) and values:
            return distributions.CategoricalDistribution([choice(name, it) for it in values])
        is_pair = isinstance(values, tuple) and len(values) == 2
        if not (is_pair and all(isinstance(value, Real) for value in values)):
            forms = "(1, 5), (0.0, 1.0) or a list such as ['a', 'b']"
            raise ValueError(f"`{name}` cannot range over {values!r}; write {forms}")
        if all(isinstance(value, Integral) for value in values):
            return distributions.IntDistribution(*values)
        return distributions.FloatDistribution(*values)

    if not isinstance(space, Mapping) or not space:
        raise ValueError("`space` must name a parameter to tune, as in {'depth': (1, 5)}")
    return {name: distribution(name, values) for name, values in space.items()}


def _identity(bot: Any) -> str:
    """What stays the same of a bot or a hider from one process to the next."""
    if isinstance(bot, Bot):
        parts = [_identity(bot.choose), _identity(bot.hide), bot.watches_rival, dict(bot.params)]
        return json.dumps(parts, default=lambda value: type(value).__name__)
    return name_of(bot) if callable(bot) else str(bot)


def _study(
    storage: str | os.PathLike[str] | None,
    direction: Literal["minimize", "maximize"],
    setting: dict[str, Any],
) -> optuna.Study:
    import optuna

    from . import _journal

    journal = None if storage is None else _journal.storage(os.fspath(storage))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", optuna.exceptions.ExperimentalWarning)
        # Before Optuna 4.2 it would test a single difference, which SciPy refuses.
        pruner = optuna.pruners.WilcoxonPruner(p_threshold=0.1, n_startup_steps=2)
    study = optuna.create_study(
        storage=journal,
        pruner=pruner,
        study_name="fogbench",
        direction=direction,
        load_if_exists=True,
    )
    for name, stored in study.user_attrs.get("setting", {}).items():
        if stored != setting.get(name):
            cure = "give that again, or another `storage`"
            raise ValueError(f"{storage} holds the study of another `{name}`, {stored}; {cure}")
    study.set_user_attr("setting", setting)
    return study
