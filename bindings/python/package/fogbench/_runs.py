"""Tournaments, solo runs and comparisons."""

from __future__ import annotations

import itertools
import json
import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias, TypedDict, TypeVar

from . import _core
from ._bots import AnyBot, Bot, as_bot, is_program, name_of
from ._checks import text, whole, within
from ._game import Game, Hider
from ._players import Player
from ._results import Results
from ._tables import Record

if TYPE_CHECKING:
    from typing_extensions import Unpack

T = TypeVar("T")
Path: TypeAlias = str | os.PathLike[str]
Games: TypeAlias = str | Game | Sequence[str | Game] | None
Bots: TypeAlias = Mapping[str, AnyBot] | Sequence[AnyBot] | AnyBot | None
Hiders: TypeAlias = Mapping[str, Hider] | Sequence[Hider] | Hider | None


class Settings(TypedDict, total=False):
    """The command's flags of the same names. Times are in seconds, and memory in MB."""

    rounds: int | None
    seed: int | None
    threads: int | None
    config: Path | None
    bots_from: Path | None
    fair: bool
    sandbox: bool
    sandbox_read: Sequence[Path]
    move_time: float | None
    start_time: float | None
    end_time: float | None
    memory: int | None


class RunSettings(Settings, total=False):
    """Those of a run."""

    out: Path | None
    resume: bool
    reuse: Path | None
    keep_going: bool


class TourneySettings(RunSettings, total=False):
    """Those of a round robin."""

    summary_only: bool
    anchor: str | Sequence[str] | None


class SoloSettings(RunSettings, total=False):
    """Those of a solo run."""

    each_hunt: bool
    boards: Path | None
    exact: bool


def tourney(game: Games = None, bots: Bots = None, **settings: Unpack[TourneySettings]) -> Results:
    """Plays a round robin. `bots` is a dict by label, or a list; nothing is written without `out`.

    A bot is a spec, `exec:COMMAND`, a function, a `batched` one, or a `Bot`. The settings are
    rounds, seed, threads, out, resume, reuse, anchor, keep_going, summary_only, config, bots_from,
    fair, sandbox, sandbox_read, move_time, start_time, end_time and memory, each as the command's
    flag.
    """
    request = Request(game, bots, settings, TourneySettings.__annotations__)
    return Results(request.send(lambda sent: _core.play(sent, False)))


def solo(
    game: Games = None, bots: Bots = None, hiders: Hiders = None, **settings: Unpack[SoloSettings]
) -> Results:
    """Measures the shots that each bot needs, with no rival, on the boards of each hider.

    The settings are those of `tourney`, with each_hunt, boards and exact for summary_only and
    anchor.
    """
    request = Request(game, bots, settings, SoloSettings.__annotations__)
    for label, hider in _labelled(hiders):
        request.add_hider(label, hider)
    return Results(request.send(lambda sent: _core.play(sent, True)))


def compare(
    game: Games = None,
    bots: Bots = None,
    *,
    elo0: float = 0.0,
    elo1: float = 10.0,
    alpha: float = 0.05,
    beta: float = 0.05,
    max_rounds: int = 100_000,
    **settings: Unpack[Settings],
) -> list[Record]:
    """Tests in each game whether the first of two bots is stronger than the second.

    Each record has `game`, `is_stronger` (None if undecided), `rounds`, `win_rate`, `win_low`,
    `win_high` and `seed`.
    """
    request = Request(game, bots, settings, Settings.__annotations__)
    test = (
        within("elo0", elo0, -2000, 2000),
        within("elo1", elo1, -2000, 2000),
        within("alpha", alpha, 0, 0.5),
        within("beta", beta, 0, 0.5),
        whole("max_rounds", max_rounds),
    )
    columns = ("game", "is_stronger", "rounds", "win_rate", "win_low", "win_high", "seed")
    verdicts = request.send(lambda sent: _core.compare(sent, test))
    return [dict(zip(columns, verdict, strict=True)) for verdict in verdicts]


class Request:
    """The arguments of a call, as the engine takes them."""

    def __init__(
        self, game: Games, bots: Bots, settings: Mapping[str, Any], known: Iterable[str]
    ) -> None:
        if unknown := sorted(set(settings) - set(known)):
            raise TypeError(f"unknown setting `{unknown[0]}`; the choices are: {', '.join(known)}")
        self.settings = {key: _checked(key, v) for key, v in settings.items() if v is not None}
        games = [spec.spec if isinstance(spec, Game) else spec for _, spec in _labelled(game)]
        self.games = [text("game", spec, "torpedo") for spec in games]
        self.players: list[Player] = []
        self.hiders: list[str] = []
        self.bots: list[tuple[str | None, str, str]] = []
        for label, bot in _labelled(bots):
            self.bots.append(self._entry(label, as_bot(bot)))
        if bots is not None and not self.bots:
            raise ValueError("`bots` is empty; name some, or leave it out for the shipped ones")

    def _entry(self, label: str | None, bot: Bot) -> tuple[str | None, str, str]:
        """The label, the spec and the params of a bot."""
        if bot.choose is None:
            raise ValueError("a Bot with no `choose` only hides; give its function as a hider")
        if not isinstance(bot.choose, str):
            label = label or self._free_label(name_of(bot.choose))
            spec, options = self._enlist(label, bot), {}
        elif bot == Bot(bot.choose) and label is None:
            return None, bot.choose, "{}"
        else:
            label, spec, options = label or self._free_label(bot.choose), bot.choose, {**bot.params}
            if bot.end or bot.game or bot.watches_rival or (is_program(spec) and bot.hide):
                raise ValueError(f"`{label}` is no function, so it cannot be given those keywords")
        if isinstance(bot.hide, str):
            options["hider"] = bot.hide
        elif bot.hide:
            options["hider"] = spec if callable(bot.choose) else self._enlist(label, bot)
        return label, spec, json.dumps(options, default=_plain_value)

    def _free_label(self, name: str) -> str:
        taken = {label or spec for label, spec, _ in self.bots}
        labels = (name if copy == 1 else f"{name} {copy}" for copy in itertools.count(1))
        return next(label for label in labels if label not in taken)

    def _enlist(self, label: str, bot: Bot) -> str:
        is_stored = any(key in self.settings for key in ("out", "reuse", "config"))
        self.players.append(Player(label, bot, is_stored))
        return self.players[-1].name

    def add_reference(self, bot: AnyBot) -> None:
        label, spec, params = self._entry(None, as_bot(bot))
        if params != "{}":
            raise ValueError("`against` takes no params or hider; write options into its spec")
        self.settings["against"] = f"{label}={spec}" if label else spec

    def add_hider(self, label: str | None, hider: Hider) -> None:
        if not (callable(hider) or isinstance(hider, str)):
            raise TypeError(f"{hider!r} is no hider; give a spec such as 'edges', or a function")
        if callable(hider):
            label = label or name_of(hider)
            hider = self._enlist(f"hider {label}", Bot(hide=hider))
        if label and ":" in label:
            raise ValueError(f"the label `{label}` of a hider may not hold a colon")
        self.hiders.append(f"{label}=" * bool(label) + hider)

    def send(self, call: Callable[[dict[str, Any]], T]) -> T:
        # With more, a function's hunts would interleave, and one that has global state go wrong.
        threads = {"threads": 1} if self.players else {}
        field = {"games": self.games, "bots": self.bots, "hiders": self.hiders}
        try:
            return call(
                {**threads, **self.settings, **field, "players": self.players, "warn": _warn}
            )
        except _core.BotError as error:
            causes = (player.first_exception for player in self.players)
            raise error from next((cause for cause in causes if cause), None)
        finally:
            for player in self.players:
                player.identity.note_play()


def _warn(message: str) -> None:
    warnings.warn(message, stacklevel=5)


def _labelled(given: Any) -> list[tuple[str | None, Any]]:
    if isinstance(given, Mapping):
        return [(text("a label", label, "mine"), item) for label, item in given.items()]
    if isinstance(given, Iterable) and not isinstance(given, str) and not callable(given):
        return [(None, item) for item in given]
    return [] if given is None else [(None, given)]


def _plain_value(value: Any) -> Any:
    if not hasattr(value, "tolist"):
        raise TypeError(f"params must be plain data, which {value!r} is not")
    return value.tolist()


def _checked(name: str, value: Any) -> Any:
    if name in ("rounds", "seed", "threads", "memory", "hunts", "samples"):
        return whole(name, value)
    if name.endswith("_time"):
        return within(name, value, 0.001, 86_400)
    if name == "sandbox_read":
        return [_checked("config", path) for _, path in _labelled(value)]
    if name == "anchor":
        return [text(name, label, "density") for _, label in _labelled(value)]
    if name in ("config", "bots_from", "out", "reuse", "boards"):
        return value if isinstance(value, os.PathLike) else text(name, value, "a/path")
    if not isinstance(value, bool):
        raise TypeError(f"`{name}` must be True or False, not {value!r}")
    return value
