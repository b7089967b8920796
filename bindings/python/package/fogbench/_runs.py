"""Tournaments, solo runs and comparisons."""

from __future__ import annotations

import itertools
import json
import os
import pathlib
import reprlib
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
Entry: TypeAlias = str | dict[str, Any]
"""A bot as a config has it: the text of its flag, or a table."""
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


class PairSettings(Settings, total=False):
    """Those of bots that meet."""

    series: int | None


class TourneySettings(RunSettings, PairSettings, total=False):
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
    rounds, series, seed, threads, out, resume, reuse, anchor, keep_going, summary_only, config,
    bots_from, fair, sandbox, sandbox_read, move_time, start_time, end_time and memory, each as the
    command's flag.
    """
    request = Request(game, bots, settings, TourneySettings.__annotations__)
    return request.play(is_solo=False)


def solo(
    game: Games = None, bots: Bots = None, hiders: Hiders = None, **settings: Unpack[SoloSettings]
) -> Results:
    """Measures the shots that each bot needs, with no rival, on the boards of each hider.

    The settings are those of `tourney`, with each_hunt, boards and exact for series,
    summary_only and anchor.
    """
    request = Request(game, bots, settings, SoloSettings.__annotations__)
    for label, hider in _labelled(hiders):
        request.add_hider(label, hider)
    return request.play(is_solo=True)


def compare(
    game: Games = None,
    bots: Bots = None,
    *,
    elo0: float = 0.0,
    elo1: float = 10.0,
    alpha: float = 0.05,
    beta: float = 0.05,
    max_rounds: int = 100_000,
    **settings: Unpack[PairSettings],
) -> list[Record]:
    """Tests in each game whether the first of two bots is stronger than the second.

    Each record has the fields of `fogbench compare --json`. `is_stronger` is None if undecided.
    """
    request = Request(game, bots, settings, PairSettings.__annotations__)
    test = (
        within("elo0", elo0, -2000, 2000),
        within("elo1", elo1, -2000, 2000),
        within("alpha", alpha, 0, 0.5),
        within("beta", beta, 0, 0.5),
        whole("max_rounds", max_rounds),
    )
    verdicts = map(json.loads, request.send(lambda sent: _core.compare(sent, test)))
    return [{**verdict, "seed": int(verdict["seed"])} for verdict in verdicts]


class Request:
    """The arguments of a call. The engine reads the attributes."""

    def __init__(
        self, game: Games, bots: Bots, settings: Mapping[str, Any], known: Iterable[str]
    ) -> None:
        if unknown := sorted(set(settings) - set(known)):
            raise TypeError(f"unknown setting `{unknown[0]}`; the choices are: {', '.join(known)}")
        self.settings = {key: _checked(key, v) for key, v in settings.items() if v is not None}
        games = [spec.spec if isinstance(spec, Game) else spec for _, spec in _labelled(game)]
        self.games = [text("game", spec, "torpedo") for spec in games]
        self.players: list[Player] = []
        self.hiders: list[Entry] = []
        self.bots: list[Entry] = []
        self.params: dict[str, Mapping[str, Any]] = {}
        for label, bot in _labelled(bots):
            self.bots.append(self._entry(label, as_bot(bot)))
        if bots is not None and not self.bots:
            raise ValueError("`bots` is empty; name some, or leave it out for the shipped ones")

    def _entry(self, label: str | None, bot: Bot) -> Entry:
        if bot.choose is None:
            raise ValueError("a Bot with no `choose` only hides; give its function as a hider")
        if not isinstance(bot.choose, str):
            label = label or self._free_label(name_of(bot.choose))
            spec, options = self._enlist(label, bot), {}
        elif bot == Bot(bot.choose) and label is None:
            return bot.choose
        else:
            label, spec, options = label or self._free_label(bot.choose), bot.choose, {**bot.params}
            if bot.end or bot.game or bot.watches_rival or (is_program(spec) and bot.hide):
                raise ValueError(f"`{label}` is no function, so it cannot be given those keywords")
        if isinstance(bot.hide, str):
            options["hider"] = bot.hide
        elif bot.hide:
            options["hider"] = spec if callable(bot.choose) else self._enlist(label, bot)
        return {"label": label, "spec": spec, "params": options}

    def _free_label(self, name: str) -> str:
        taken = {bot if isinstance(bot, str) else bot["label"] for bot in self.bots}
        labels = (name if copy == 1 else f"{name} {copy}" for copy in itertools.count(1))
        return next(label for label in labels if label not in taken)

    def _enlist(self, label: str, bot: Bot) -> str:
        is_stored = any(key in self.settings for key in ("out", "reuse", "config"))
        self.players.append(Player(label, bot, is_stored))
        self.params.update({label: dict(bot.params)} if bot.params else {})
        return self.players[-1].name

    def add_reference(self, bot: AnyBot) -> None:
        entry = self._entry(None, as_bot(bot))
        if not isinstance(entry, str):
            if entry["params"]:
                raise ValueError("`against` takes no params or hider; write options into its spec")
            entry = f"{entry['label']}={entry['spec']}"
        self.settings["against"] = entry

    def add_hider(self, label: str | None, hider: Hider) -> None:
        if not (callable(hider) or isinstance(hider, str)):
            raise TypeError(f"{hider!r} is no hider; give a spec such as 'edges', or a function")
        if callable(hider):
            label = label or name_of(hider)
            hider = self._enlist(f"hider {label}", Bot(hide=hider))
        self.hiders.append({"label": label, "spec": hider} if label else hider)

    @property
    def json(self) -> str:
        # With more, a function's hunts would interleave, and one that has global state go wrong.
        threads = {"threads": 1} if self.players else {}
        field = {"games": self.games, "bots": self.bots, "hiders": self.hiders}
        return json.dumps({**threads, **self.settings, **field}, default=_plain_value)

    @property
    def has_one_worker(self) -> bool:
        return bool(self.settings.get("threads", 1) == 1)

    def warn(self, message: str) -> None:
        warnings.warn(message, stacklevel=6)

    def play(self, is_solo: bool) -> Results:
        out = pathlib.Path(self.settings["out"]) if "out" in self.settings else None
        is_new = out is not None and not (out / "run.toml").exists()
        try:
            results = Results(self.send(lambda sent: _core.play(sent, is_solo)))
        except BaseException:
            # A run that was begun and stopped is stored too.
            if out and is_new and (out / "run.toml").exists():
                self._keep_params(out)
            raise
        self._keep_params(results.folder)
        return results

    def _keep_params(self, folder: pathlib.Path | None) -> None:
        """A run knows a function only by a digest. It resumes with no other params than its own."""
        if folder and self.params and not os.path.lexists(folder / "params.json"):
            written = json.dumps(self.params, indent=2, default=reprlib.repr)
            (folder / "params.json").write_text(written + "\n", encoding="utf-8")

    def send(self, call: Callable[[Request], T]) -> T:
        try:
            return call(self)
        except _core.BotError as error:
            causes = (player.first_exception for player in self.players)
            raise error from next((cause for cause in causes if cause), None)
        finally:
            for player in self.players:
                player.identity.note_play()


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
    if name in ("rounds", "series", "seed", "threads", "hunts", "samples"):
        return whole(name, value)
    if name == "memory":
        return f"{whole(name, value)}MB"
    if name.endswith("_time"):
        return within(name, value, 0.001, 86_400)
    if name == "sandbox_read":
        return [_checked("config", path) for _, path in _labelled(value)]
    if name == "anchor":
        return [text(name, label, "density") for _, label in _labelled(value)]
    if name in ("config", "bots_from", "out", "reuse", "boards", "stored"):
        return os.fspath(value) if isinstance(value, os.PathLike) else text(name, value, "a/path")
    if not isinstance(value, bool):
        raise TypeError(f"`{name}` must be True or False, not {value!r}")
    return value
