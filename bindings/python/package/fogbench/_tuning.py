"""Finds good parameters for a bot, on Optuna."""

from __future__ import annotations

import hashlib
import logging
import os
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, replace
from numbers import Integral
from statistics import fmean
from typing import TYPE_CHECKING, Any, Literal

from ._bots import AnyBot, Bot, as_bot
from ._checks import need, whole
from ._game import Game, Hider, as_game
from ._results import Record
from ._runs import solo, tourney

if TYPE_CHECKING:
    import optuna

STEPS = 10
"""A trial's rounds are played in this many parts, after each of which it may be dropped."""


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
        keys = ("win_rate", "win_low", "win_high")
        keys = keys if "win_rate" in self.best else ("mean_shots", "shots_low", "shots_high")
        lines = [f"params   {self.params}"]
        for name, row in (("best", self.best), ("default", self.default)):
            value, low, high = ("-" if row[key] is None else f"{row[key]:.3f}" for key in keys)
            solved = f", {row['solved']} of {row['hunts']} solved" if "solved" in row else ""
            lines.append(f"{name:8} {keys[0]} {value} ({low} to {high}){solved}")
        return "\n".join(lines)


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
    behind the best is dropped early. With a `storage` file the study is saved as it goes, and the
    same call goes on until it has `trials` in all.
    """
    need("optuna", "tune")
    import optuna

    trials, rounds = whole("trials", trials, 1), whole("rounds", rounds, STEPS)
    fresh_rounds = whole("fresh_rounds", 4 * rounds if fresh_rounds is None else fresh_rounds, 1)
    judge = _Judge(as_bot(bot), as_game(game), hider, rival, whole("seed", seed), threads)
    ranges = _distributions(space)
    setting = [judge.game.spec, *map(_identity, (judge.bot.choose, hider, rival)), rounds, seed]
    study = _study(storage, "minimize" if rival is None else "maximize", repr([*setting, ranges]))
    states = optuna.trial.TrialState
    done = len(study.get_trials(deepcopy=False, states=(states.COMPLETE, states.PRUNED)))
    # Seeded by its progress, so that a resumed study does not repeat its first trials.
    study.sampler = optuna.samplers.TPESampler(seed=judge.seed_for(f"sampler {done}") % 2**32)
    for _ in range(done, trials):
        trial, scores = study.ask(ranges), []
        for step in range(STEPS):
            share = (step + 1) * rounds // STEPS - step * rounds // STEPS
            scores.append(judge.score(trial.params, share, f"step {step}"))
            trial.report(scores[-1], step)
            if step + 1 < STEPS and trial.should_prune():
                study.tell(trial, state=states.PRUNED)
                break
        else:
            study.tell(trial, fmean(scores))
        outcome = f"{fmean(scores):.3f}" if len(scores) == STEPS else "dropped"
        logging.getLogger("optuna").info("Trial %d, %s: %s", trial.number, trial.params, outcome)
    bots = {"best": judge.with_params(study.best_params), "default": judge.bot}
    best, default = (judge.row(name, entry, fresh_rounds, "fresh") for name, entry in bots.items())
    return Tuned(study.best_params, bots["best"], best, default, study)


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

    def seed_for(self, purpose: str) -> int:
        """Far from the small seeds that people give their tournaments."""
        digest = hashlib.sha256(f"fogbench tune {self.seed} {purpose}".encode()).digest()
        return int.from_bytes(digest[:8], "big") >> 1

    def with_params(self, params: Mapping[str, Any]) -> Bot:
        return replace(self.bot, params={**self.bot.params, **params})

    def row(self, label: str, bot: Bot, rounds: int, purpose: str) -> Record:
        seed, threads = self.seed_for(purpose), self.threads
        if self.rival is None:
            run = solo(
                self.game, {label: bot}, self.hider, rounds=rounds, seed=seed, threads=threads
            )
            return run.solo[0]
        bots = {label: bot, "rival": self.rival}
        return tourney(self.game, bots, rounds=rounds, seed=seed, threads=threads).pairs[0]

    def score(self, params: Mapping[str, Any], rounds: int, purpose: str) -> float:
        row = self.row("trial", self.with_params(params), rounds, purpose)
        if self.rival is not None:
            return float(row["win_rate"])
        # A wrong claim must not pass for a short hunt.
        unsolved = (row["hunts"] - row["solved"]) * (len(self.game.shots) + 1)
        return float(((row["mean_shots"] or 0) * row["solved"] + unsolved) / row["hunts"])


def _distributions(space: Mapping[str, Any]) -> dict[str, Any]:
    from optuna import distributions

    def distribution(name: str, values: Any) -> distributions.BaseDistribution:
        if isinstance(values, distributions.BaseDistribution):
            return values
        if isinstance(values, list) and values:
            return distributions.CategoricalDistribution(values)
        if (
            not isinstance(values, tuple)
            or len(values) != 2
            or any(isinstance(v, str) for v in values)
        ):
            forms = "(1, 5), (0.0, 1.0) or a list such as ['a', 'b']"
            raise ValueError(f"`{name}` cannot range over {values!r}; write {forms}")
        if all(isinstance(value, Integral) for value in values):
            return distributions.IntDistribution(*values)
        return distributions.FloatDistribution(*values)

    if not isinstance(space, Mapping) or not space:
        raise ValueError("`space` must name a parameter to tune, as in {'depth': (1, 5)}")
    return {name: distribution(name, values) for name, values in space.items()}


def _identity(bot: object) -> str:
    """What stays the same of a bot from one process to the next."""
    bot = getattr(bot, "choose", bot)
    return bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)


def _study(
    storage: str | os.PathLike[str] | None, direction: Literal["minimize", "maximize"], setting: str
) -> optuna.Study:
    import optuna
    from optuna.storages.journal import JournalFileBackend, JournalFileOpenLock, JournalStorage

    journal = None
    if storage is not None:
        path = os.fspath(storage)
        journal = JournalStorage(JournalFileBackend(path, JournalFileOpenLock(path)))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", optuna.exceptions.ExperimentalWarning)
        pruner = optuna.pruners.WilcoxonPruner(p_threshold=0.1)
    study = optuna.create_study(
        storage=journal,
        pruner=pruner,
        study_name="fogbench",
        direction=direction,
        load_if_exists=True,
    )
    stored = study.user_attrs.get("setting", setting)
    if stored != setting:
        raise ValueError(
            f"{storage} holds the study of {stored}; give those arguments, or another file"
        )
    study.set_user_attr("setting", setting)
    return study
