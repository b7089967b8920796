"""Tells whether a function and its params are the same as in an earlier process."""

from __future__ import annotations

import dis
import hashlib
import inspect
import os
import pickle
import secrets
import sysconfig
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any

DATA = (bool, int, float, complex, str, bytes, bytearray, tuple, list, dict, set, frozenset)
CODE = (FunctionType, type, ModuleType)
LIBRARIES = tuple(sysconfig.get_path(name) + os.sep for name in ("stdlib", "purelib", "platlib"))
_before_play: dict[str, str] = {}
"""For the digest that play has left some functions with, the one that they had before."""


class Identity:
    """The code of some functions, with the data that they name or hold.

    What they change as they play, such as a cache, makes no other bot of them.
    """

    def __init__(self, functions: list[Any]) -> None:
        self._functions = functions
        now = self._now()
        self._digest = _before_play.get(now, now)

    def _now(self) -> str:
        return _digest([_code_in(function) for function in self._functions], skips_objects=True)

    def version(self, params: Any) -> str:
        """Its digest, with that of the values of `params`."""
        return _digest([self._digest, params])

    def note_play(self) -> None:
        """To be called when a run has ended."""
        _before_play[self._now()] = self._digest


def _digest(value: Any, skips_objects: bool = False) -> str:
    """What cannot be read gives a digest that never repeats, since it may have changed."""
    digest = hashlib.sha256()
    try:
        _Digester(digest.update, skips_objects).dump(value)
    except Exception:  # noqa: BLE001
        return f"unknown-{secrets.token_hex(4)}"
    return digest.hexdigest()[:16]


def _code_in(function: Any) -> Any:
    """What lies behind anything that can be called."""
    function = getattr(function, "choose_all", function)
    if hasattr(function, "func") and hasattr(function, "keywords"):
        return [_code_in(function.func), function.args, function.keywords]
    if inspect.ismethod(function):
        return [function.__func__, function.__self__]
    if isinstance(function, property):
        return function.fget
    return getattr(function, "__wrapped__", function)


class _Digester(pickle.Pickler):
    """Pickles by value what would go by its name or its address."""

    def __init__(self, write: Callable[[bytes], None], skips_objects: bool) -> None:
        super().__init__(SimpleNamespace(write=write), protocol=4)
        # Otherwise it would matter which equal values are also one object.
        self.fast = True
        self._skips_objects = skips_objects
        self._met: dict[int, object] = {}

    def persistent_id(self, value: Any) -> Any:
        kind = type(value)
        if isinstance(value, set | frozenset):
            return sorted(_digest(item, self._skips_objects) for item in value)
        if value is None or isinstance(value, DATA):
            return None
        if isinstance(value, CODE):
            name = getattr(value, "__qualname__", value.__name__)
            return _parts(value) if self._is_new(value) and not _is_installed(value) else name
        # A tensor of PyTorch.
        if hasattr(kind, "detach"):
            return value.detach().cpu().numpy()
        if not self._skips_objects:
            return None
        if hasattr(kind, "tobytes"):
            return value.tolist() if getattr(value, "dtype", None) == object else value.tobytes()
        if (behind := _code_in(value)) is not value:
            return [behind]
        # A library's object may be a lock, a logger or a generator with a state of its own.
        is_data = not _is_installed(kind) or hasattr(kind, "state_dict") or kind is SimpleNamespace
        data = getattr(value, "__dict__", None) if is_data and self._is_new(value) else None
        return [kind, data]

    def _is_new(self, value: object) -> bool:
        is_new = id(value) not in self._met
        self._met[id(value)] = value
        return is_new


def _is_installed(value: FunctionType | type | ModuleType) -> bool:
    module = inspect.getmodule(value)
    if module is None or module.__name__ == "__main__":
        return False
    path = getattr(module, "__file__", None)
    return path is None or path.startswith(LIBRARIES)


def _parts(value: FunctionType | type | ModuleType) -> list[Any]:
    """The user's own code, with the code and the data that it names."""
    if isinstance(value, FunctionType):
        codes = list(_codes(value.__code__))
        steps = [step for code in codes for step in dis.get_instructions(code)]
        written = {s.argval for s in steps if s.opname in ("STORE_GLOBAL", "STORE_DEREF")}
        known = {**value.__globals__, **inspect.getclosurevars(value).nonlocals}
        names = {name for code in codes for name in code.co_names + code.co_freevars} - written
        named = [(name, known[name]) for name in sorted(names) if name in known]
        defaults = [*enumerate(value.__defaults__ or ()), *(value.__kwdefaults__ or {}).items()]
        own = [(step.opname, step.argval) for step in steps]
        plain = [step for step in own if not isinstance(step[1], CodeType)]
        return [[name for name, _ in own], plain, named, defaults]
    members = [it for it in vars(value).items() if callable(it[1]) or not it[0].startswith("__")]
    return [getattr(value, "__bases__", ()), members]


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)
