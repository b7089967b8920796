"""The program: its options, its identity, and the attempts at a move."""

from __future__ import annotations

import math
import os
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import fogbot
from fogbot import Cell, Claim, Hunt, Pause, Resign

from .._identity import Identity
from ._answer import Illegal, instruction, read, response_format
from ._prompt import VERSION, describe, unstated

if TYPE_CHECKING:
    from ._client import Client, Reply

ATTEMPTS = 3
NOTED_LETTERS = 16_000
"""Of each reply. A note must fit into a line of the protocol, and the engine keeps 50,000."""


def main(prompt: Callable[[Hunt], str] = describe, arguments: Sequence[str] | None = None) -> None:
    """Plays as an outside bot, with the options in `arguments` or else on the command line.

    `prompt` words the rules and the position. How to mark the answer is added to it.
    """
    options = _options(arguments)
    player = Player(prompt, options)
    fogbot.run(
        options.model,
        choose=player.choose,
        version=player.version(),
        costly=True,
        concurrency=options.concurrency,
    )


class Player:
    """A model with its prompt and options."""

    def __init__(self, prompt: Callable[[Hunt], str], options: Namespace) -> None:
        self._prompt, self._options = prompt, options
        self._client: Client | None = None
        settings = {
            "model": options.model,
            "temperature": options.temperature,
            "max_completion_tokens": options.max_tokens,
        }
        # Some models refuse a setting even at its default.
        self._settings = {name: value for name, value in settings.items() if value is not None}

    def version(self) -> str:
        """Changes with all that changes play. The address is hashed, as it may hold a password."""
        own = [] if self._prompt is describe else [self._prompt]
        digest = Identity(own).version(
            [self._settings, self._options.base_url, self._options.schema]
        )
        return f"{self._options.model}, prompt {VERSION}{' replaced' if own else ''}, {digest}"

    def choose(self, hunt: Hunt) -> Cell | Claim | Resign:
        """Asks until a reply holds a legal move, each time with what was wrong before."""
        if unknown := unstated(hunt.game, hunt.rules):
            raise Pause(f"its prompt cannot state {', '.join(unknown)}; choose another game")
        by_schema = self._options.schema
        form = {"response_format": response_format(hunt)} if by_schema else {}
        question = f"{self._prompt(hunt)}\n\n{instruction(hunt, by_schema)}"
        # Without an id, the seed still sets hunts apart.
        name = hunt.id or hunt.memory.setdefault("fogbench-llm", hunt.random.random())
        hunt.usage = usage = Counter(illegal=0)
        for attempt in range(ATTEMPTS):
            request = {
                **self._settings,
                **form,
                "messages": [{"role": "user", "content": question}],
            }
            reply = self._ask(request, [name, len(hunt.turns), attempt])
            usage.update(
                calls=1, input_tokens=reply.input_tokens, output_tokens=reply.output_tokens
            )
            words = f"{reply.thoughts}\n\n{reply.text}".strip()
            words = f"…{words[-NOTED_LETTERS:]}" if len(words) > NOTED_LETTERS else words
            hunt.note = f"{hunt.note}\n\n{words}" if hunt.note else words
            try:
                return read(hunt, reply.text, reply.is_cut_off, by_schema)
            except Illegal as illegal:
                why = str(illegal)
            usage.update(illegal=1)
            hunt.note = f"{hunt.note}\n[Refused: {why}]".lstrip()
            # Not the reply itself, which may have filled the model's context.
            question += f"\n\nYour reply {attempt + 1} was refused: {why}. Try again."
        return Resign(f"no legal move in {ATTEMPTS} replies; the last was refused: {why}")

    def _ask(self, request: dict[str, Any], place: object) -> Reply:
        # Not at the start, where a missing package would count against the bot.
        try:
            from ._cache import cached
            from ._client import Client
        except ImportError as error:
            raise Pause(f"{error}; install fogbench with its extra `llm`") from None
        url = self._options.base_url
        client = self._client = self._client or Client(url, self._options.timeout)
        return cached(self._options.cache, [url, request, place], lambda: client.ask(request))


def _options(arguments: Sequence[str] | None) -> Namespace:
    parser = ArgumentParser(
        description="A language model as a player. The key is taken from OPENAI_API_KEY.",
        epilog="Enter it as: fogbench solo --bot 'm=exec:fogbench-llm --model NAME'",
    )
    add = parser.add_argument
    add("--model", required=True, metavar="NAME", help="as the server calls it")
    add(
        "--base-url",
        default=os.environ.get("OPENAI_BASE_URL") or "https://api.openai.com/v1",
        metavar="URL",
        help="a server of the chat completions API (default: OPENAI_BASE_URL, or OpenAI's)",
    )
    add("--cache", type=Path, metavar="DIR", help="for replies (default: in your cache folder)")
    add("--concurrency", type=int, default=4, metavar="N", help="calls at once (default: 4)")
    add("--temperature", type=float, metavar="T", help="(default: the server's)")
    add("--max-tokens", type=int, metavar="N", help="of a reply (default: the server's)")
    add("--schema", action="store_true", help="have the server keep to the open shots")
    add("--timeout", type=float, default=300, metavar="S", help="for a call (default: 300 s)")
    options = parser.parse_args(arguments)
    for name in ("concurrency", "max_tokens", "timeout"):
        if (value := getattr(options, name)) is not None and not 0 < value < math.inf:
            parser.error(f"--{name.replace('_', '-')} must be above 0")
    if not 0 <= (options.temperature or 0) < math.inf:
        parser.error("--temperature must be 0 or more")
    try:
        url = urlsplit(options.base_url)
        is_url = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        is_url = False
    if not is_url:
        parser.error("--base-url must be an address such as http://127.0.0.1:8080/v1")
    return options
