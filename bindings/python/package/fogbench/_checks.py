"""Checks on arguments, so that a wrong one is named."""

from __future__ import annotations

import operator
from importlib.util import find_spec
from numbers import Integral, Real
from typing import Any

LARGEST = 2**63 - 1


def whole(name: str, value: object, least: int = 0, most: int = LARGEST) -> int:
    """`value` as an int, if it is a whole number within these bounds."""
    if not isinstance(value, Integral) or isinstance(value, bool):
        raise TypeError(f"`{name}` must be a whole number, not {value!r}")
    if not least <= int(value) <= most:
        raise ValueError(f"`{name}` must be from {least} to {most}, not {value}")
    return int(value)


def within(name: str, value: object, least: float, most: float) -> float:
    """`value` as a float, if it is a number within these bounds."""
    if not isinstance(value, Real):
        raise TypeError(f"`{name}` must be a number, not {value!r}")
    if not least <= float(value) <= most:
        raise ValueError(f"`{name}` must be from {least} to {most}, not {value}")
    return float(value)


def coordinate(number: Any) -> int:
    """`number` as an int that the engine can take, and refuse. As in the protocol, 1.0 is 1."""
    value = int(number) if number == int(number) else operator.index(number)
    return max(-(2**31), min(value, 2**31))


def text(name: str, value: object, example: str) -> str:
    """`value`, if it is a string."""
    if not isinstance(value, str):
        raise TypeError(f"`{name}` must be text, such as {example!r}, not {value!r}")
    return value


def need(module: str, extra: str) -> None:
    """Says how to get an optional library, if it is missing."""
    if not find_spec(module):
        raise ImportError(f"this needs {module}; install it, or fogbench with the extra [{extra}]")
