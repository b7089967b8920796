"""The ways to name a bot."""

from __future__ import annotations

import pkgutil
import sys
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, TypeAlias

from fogbot import Cell, Claim, Hunt, Task

from ._views import Views

Choose: TypeAlias = Callable[[Hunt], Cell | Claim]


@dataclass(frozen=True)
class Batched:
    """A function that moves in many hunts at once; see `batched`."""

    choose_all: Callable[[Views], Any]

    def __call__(self, views: Views) -> Any:
        return self.choose_all(views)

    def __reduce__(self) -> str | tuple[Any, ...]:
        # As a decorator it has taken the function's name, by which pickle would look that up.
        module, name = self.choose_all.__module__, name_of(self)
        if getattr(sys.modules.get(module), name, None) is self:
            return pkgutil.resolve_name, (f"{module}:{name}",)
        return Batched, (self.choose_all,)


def batched(choose_all: Callable[[Views], Any]) -> Batched:
    """Makes a bot of a function that takes up to 256 `Views`, and returns an action for each.

    In LAP a board is claimed for it once that is proved, and it may return a `Claim` sooner.
    """
    if not callable(choose_all):
        raise TypeError(f"batched() takes a function, not {choose_all!r}")
    return Batched(choose_all)


@dataclass(frozen=True)
class Bot:
    """A bot with more to it than a spec or a function. The keywords are those of `fogbot.run`."""

    choose: str | Choose | Batched | None = None
    """A function, a spec, `exec:COMMAND` or `dir:FOLDER`; None for one that only hides."""
    _: KW_ONLY
    hide: str | Callable[[Task], str] | None = None
    """A function, or a hider's spec."""
    end: Callable[[Hunt, str], None] | None = None
    game: str | None = None
    watches_rival: bool = False
    params: Mapping[str, Any] = field(default_factory=dict)
    """`hunt.params` or `views.params`, a program's `params`, or a built-in bot's options."""


AnyBot: TypeAlias = str | Choose | Batched | Bot


def as_bot(bot: AnyBot) -> Bot:
    """`bot` in its full form."""
    bot = bot if isinstance(bot, Bot) else Bot(bot)
    for part in (bot.choose, bot.hide):
        if not (part is None or isinstance(part, str) or callable(part)):
            raise TypeError(f"{part!r} is no bot; give a spec such as 'density', or a function")
    if isinstance(bot.choose, type):
        raise TypeError(f"{bot.choose.__name__} is a class; give an instance that can be called")
    if not isinstance(bot.params, Mapping) or not all(isinstance(key, str) for key in bot.params):
        raise TypeError(f"`params` must be a dict by names, not {bot.params!r}")
    if bot.game not in (None, "battleship", "lap"):
        raise ValueError("a Bot's `game` is 'battleship', for any of its presets, or 'lap'")
    if isinstance(bot.choose, Batched) and (bot.end or bot.watches_rival):
        raise ValueError("a batched bot sees only views, so it takes no `end` or `watches_rival`")
    return bot


def name_of(function: object) -> str:
    """What a function is called, if it is given no label."""
    function = getattr(function, "choose_all", function)
    return str(getattr(function, "__name__", type(function).__name__))


def is_program(spec: str) -> bool:
    """Whether `spec` names an outside bot."""
    return spec.strip().lower().startswith(("exec:", "dir:"))
