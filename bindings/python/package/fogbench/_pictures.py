"""Positions as text and as RGB arrays. Both show the signs of the engine's own drawing."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._game import Game
from ._views import View

Image: TypeAlias = NDArray[np.uint8]
Mask: TypeAlias = NDArray[np.bool_]

MODES = ["ansi", "rgb_array"]
FRAMES_A_SECOND = 4
CELL = 40
"""In pixels. Video encoders want even sides."""
PAPER, RULE, FAINT, INK = (255, 255, 255), (200, 204, 210), (100, 106, 115), (25, 28, 33)
SHIP, WOUND, LATEST = (205, 220, 238), (250, 200, 130), (0, 90, 200)
FONT = dict(
    zip(
        "0123456789ABCDEFGHIJKLMNOP",
        "75557 26227 71747 71717 55711 74717 74757 71111 75757 75717 25755 65656 34443 65556 74647 "  # noqa: SIM905
        "74644 34553 55755 72227 11152 55655 44447 57755 65555 25552 65644".split(),
        strict=True,
    )
)
"""Five rows for each sign, each of three bits."""


def checked_mode(mode: str | None, modes: Sequence[str] = MODES) -> str | None:
    """`mode`, if it is one of `modes` or None."""
    if mode is not None and mode not in modes:
        raise ValueError(f"`render_mode` must be one of {modes} or None, not {mode!r}")
    return mode


def text(view: View, title: str, board: str | None) -> str:
    """The answers so far, beside the `board` if that is given."""
    return view._alone._positions.drawing(title, board)[0]


def image(game: Game, view: View, board: str | None) -> Image:
    """The same as [y, x, RGB], with a frame around the latest shot. Each sign has its own shape."""
    height, width = game.rules["height"], game.rules["width"]
    canvas = np.full(((height + 2) * CELL, (width + 2) * CELL, 3), PAPER, np.uint8)

    def paint(x: float, y: float, mask: Mask, colour: tuple[int, int, int]) -> None:
        top = int((y + 1.5) * CELL) - mask.shape[0] // 2
        left = int((x + 1.5) * CELL) - mask.shape[1] // 2
        canvas[top : top + mask.shape[0], left : left + mask.shape[1]][mask] = colour

    for x in range(width):
        paint(x, -0.8, _lettering(chr(ord("A") + x)), FAINT)
    for y in range(height):
        paint(-0.8, y, _lettering(str(y + 1)), FAINT)
    pieces = None if board is None else game.grid(board)
    for y, x in np.ndindex(height, width):
        if pieces is not None and game.name == "lap":
            paint(x, y, _lettering(str(pieces[y, x] + 1)), LATEST)
        elif pieces is not None and pieces[y, x]:
            paint(x, y, _block(CELL, CELL), SHIP)
        paint(x, y, _frame(CELL, 1), RULE)
    # A shot that asks about several cells is drawn at their middle.
    shift = (height - game._rules.shot_shape()[0]) / 2
    if pieces is not None:
        for y, x in np.argwhere(pieces[:, 1:] != pieces[:, :-1]).tolist():
            paint(x + 0.5, y, _block(CELL + 4, 4), INK)
        for y, x in np.argwhere(pieces[1:] != pieces[:-1]).tolist():
            paint(x, y + 0.5, _block(4, CELL + 4), INK)
    for turn in view.turns[-1:]:
        side = int(CELL * (1 + 2 * shift))
        paint(turn.shot[0] + shift, turn.shot[1] + shift, _frame(side, 3), LATEST)
    signs = view._alone._positions.drawing("", None)[1]
    for (y, x), sign in zip(np.ndindex(height, width), signs, strict=True):
        for mask, colour in _layers(sign):
            paint(x + shift, y + shift, mask, colour)
    return canvas


@cache
def _layers(sign: str) -> list[tuple[Mask, tuple[int, int, int]]]:
    """As on the pages: a dot for a miss, a cross for a hit, and a light one on a sunk ship."""
    y, x = np.abs(np.indices((CELL - 16, CELL - 16)) - (CELL - 17) / 2)
    cross, inside = np.abs(x - y) <= 2, _block(CELL - 8, CELL - 8)
    shapes = {
        ".": [],
        "o": [(x * x + y * y <= 30, FAINT)],
        "x": [(inside, WOUND), (cross, INK)],
        "X": [(inside, INK), (cross, PAPER)],
    }
    if sign in shapes:
        return shapes[sign]
    letters = _lettering(sign)
    return [(_block(letters.shape[0] + 4, letters.shape[1] + 4), PAPER), (letters, INK)]


@cache
def _lettering(word: str) -> Mask:
    """In two lines if it is wider than a cell."""
    if len(word) > 4:
        half = (len(word) + 1) // 2
        lines = _lettering(word[:half]), _lettering(word[half:].ljust(half))
        return np.vstack([np.pad(line, ((1, 1), (0, 0))) for line in lines])
    rows = [[int(FONT.get(sign, "00000")[row]) for sign in word] for row in range(5)]
    bits = np.array(rows)[..., None] & np.array([4, 2, 1, 0]) > 0
    return np.asarray(bits.reshape(5, -1)[:, :-1].repeat(2, axis=0).repeat(2, axis=1))


def _block(height: int, width: int) -> Mask:
    return np.ones((height, width), np.bool_)


@cache
def _frame(side: int, thickness: int) -> Mask:
    return ~np.pad(_block(side - 2 * thickness, side - 2 * thickness), thickness)
