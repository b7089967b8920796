"""How a model is asked to give its move, and how that is read."""

from __future__ import annotations

import json
import re
from typing import Any

from fogbot import Cell, Claim, Hunt

from .._forms import spec_of
from .._game import _shared_game
from ._prompt import name_of

MARK = re.compile(r"final answer[*_ ]*:", re.IGNORECASE)
DRESSING = " \t\r\n*_`$.\"'<>"
"""What models put around an answer."""


class Illegal(Exception):
    """A reply that holds no legal move. The text tells the model why."""


def instruction(hunt: Hunt, by_schema: bool) -> str:
    """The end of every prompt, a user's too, since it must agree with `read`."""
    if by_schema:
        form = 'Reply with only the JSON object {"answer": "MOVE"}.'
    else:
        form = "You may think first. End your reply with the line\nFinal answer: MOVE"
    if hunt.game != "lap":
        return f"{form}\nMOVE is one open cell: its column, a hyphen and its row."
    claim = (
        "the word claim and the whole board: its rows from the top, joined by /, with a region's "
        "digit for each cell. On a 4x4 board that could be: claim 1122/1122/3344/3344"
    )
    if not hunt.open_shots():
        return f"{form}\nEvery window is shot, so MOVE must be {claim}"
    return f"{form}\nMOVE is either one open window, written like AB-1,2, or {claim}"


def response_format(hunt: Hunt) -> dict[str, Any]:
    """Allows the open shots. Of a claim, a schema can hold only the form."""
    shots = [name_of(hunt.game, shot) for shot in hunt.open_shots()]
    kinds: list[dict[str, Any]] = [{"type": "string", "enum": shots}] if shots else []
    if hunt.game == "lap":
        row = "[1-{regions}]{{{width}}}".format(**hunt.rules)
        board = "/".join([row] * hunt.rules["height"])
        kinds.append({"type": "string", "pattern": f"^claim {board}$"})
    schema = {
        "type": "object",
        "properties": {"answer": {"anyOf": kinds} if len(kinds) > 1 else kinds[0]},
        "required": ["answer"],
        "additionalProperties": False,
    }
    return {
        "type": "json_schema",
        "json_schema": {"name": "move", "strict": True, "schema": schema},
    }


def read(hunt: Hunt, text: str, is_cut_off: bool, by_schema: bool) -> Cell | Claim:
    """The move that a reply marks. Its prose is never searched: that names rejected moves too."""
    if is_cut_off:
        raise Illegal("it was cut off; be briefer")
    # Some servers leave a model's thoughts in its reply.
    text = text.rpartition("</think>")[2].strip()
    if not text:
        raise Illegal("it was empty")
    answer = (_field(text) if by_schema else _marked(text)).strip(DRESSING)
    if hunt.game == "lap" and (answer.lower().startswith("claim") or "/" in answer):
        return _claim(hunt, answer.lower().removeprefix("claim").strip(DRESSING + ":"))
    for shot in [*hunt.open_shots(), *(fired := [turn.shot for turn in hunt.turns])]:
        if _words(name := name_of(hunt.game, shot)) == _words(answer):
            if shot in fired:
                raise Illegal(f"{name} has already been shot")
            return shot
    kind = "window" if hunt.game == "lap" else "cell"
    raise Illegal(f"{answer[:40]!r} is not one {kind} of this board")


def _marked(text: str) -> str:
    *before, after = MARK.split(text)
    if not before:
        raise Illegal('it had no line that begins "Final answer:"')
    return after.lstrip(DRESSING).partition("\n")[0]


def _field(text: str) -> str:
    try:
        return str(json.loads(text)["answer"])
    except (ValueError, TypeError, KeyError, RecursionError):
        raise Illegal('it was no JSON object with an "answer"') from None


def _claim(hunt: Hunt, board: str) -> Claim:
    board = "".join(board.split())
    try:
        _shared_game(spec_of(hunt.game, hunt.rules)).grid(board)
    except ValueError as error:
        raise Illegal(f"the claim is not a legal board: {error}") from None
    return Claim(board)


def _words(shot: str) -> list[str]:
    """Makes B-2 and b2 alike."""
    return re.findall(r"[^\W\d]+|\d+", shot.upper())
