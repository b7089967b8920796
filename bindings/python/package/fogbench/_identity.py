"""Tells whether a function and its params are the same as in an earlier process."""

from __future__ import annotations

import dis
import hashlib
import inspect
import os
import pickle
import secrets
import sysconfig
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any

CONSTANTS = (bool, int, float, complex, str, bytes, tuple, frozenset)
LIBRARIES = tuple(sysconfig.get_path(name) + os.sep for name in ("stdlib", "purelib", "platlib"))


def identity(functions: list[Any], params: Any) -> str:
    """A digest of the code of the `functions`, and of the values of their `params`.

    What cannot be read gives a digest that never repeats, since it may have changed.
    """
    digest = hashlib.sha256()
    digester = _Digester(SimpleNamespace(write=digest.update), protocol=4)
    # Otherwise it would matter which equal values are also one object.
    digester.fast = True
    try:
        digester.dump([[_code_in(function) for function in functions], params])
    except Exception:  # noqa: BLE001
        return f"unknown-{secrets.token_hex(4)}"
    return digest.hexdigest()[:16]


def _code_in(function: Any) -> Any:
    """Of an object that can be called, the class. Its state is what it learns as it plays."""
    function = getattr(function, "choose_all", function)
    if hasattr(function, "func") and hasattr(function, "keywords"):
        return [_code_in(function.func), function.args, function.keywords]
    if inspect.ismethod(function):
        return [function.__func__, type(function.__self__)]
    is_object = callable(function) and not inspect.isroutine(function)
    return type(function) if is_object else function


class _Digester(pickle.Pickler):
    """Pickles by value what would go by its name or its address."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._met: set[object] = set()

    def persistent_id(self, value: Any) -> Any:
        if isinstance(value, set | frozenset):
            return sorted(identity([], item) for item in value)
        if isinstance(value, FunctionType | type | ModuleType):
            is_new = value not in self._met and not _is_installed(value)
            self._met.add(value)
            return _parts(value) if is_new else getattr(value, "__qualname__", value.__name__)
        # A tensor of PyTorch.
        return value.detach().tolist() if hasattr(type(value), "detach") else None


def _is_installed(value: FunctionType | type | ModuleType) -> bool:
    module = inspect.getmodule(value)
    if module is None or module.__name__ == "__main__":
        return False
    path = getattr(module, "__file__", None)
    return path is None or path.startswith(LIBRARIES)


def _parts(value: FunctionType | type | ModuleType) -> list[Any]:
    """The user's own code, with the code and the constants that it names."""
    if isinstance(value, FunctionType):
        codes = list(_codes(value.__code__))
        steps = [step for code in codes for step in dis.get_instructions(code)]
        written = {s.argval for s in steps if s.opname in ("STORE_GLOBAL", "STORE_DEREF")}
        known = {**value.__globals__, **inspect.getclosurevars(value).nonlocals}
        names = {name for code in codes for name in code.co_names + code.co_freevars} - written
        named = [(name, known[name]) for name in sorted(names) if name in known]
        defaults = [*enumerate(value.__defaults__ or ()), *(value.__kwdefaults__ or {}).items()]
        own = [(step.opname, step.argval) for step in steps]
        return [[name for name, _ in own], _fixed([*own, *named, *defaults])]
    members = [it for it in vars(value).items() if callable(it[1]) or not it[0].startswith("__")]
    return [getattr(value, "__bases__", ()), _fixed(members)]


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def _fixed(named: list[tuple[Any, Any]]) -> list[Any]:
    """Those of the `named` values that no play changes. A list or a dict may be a cache."""
    values = ((name, getattr(value, "__wrapped__", value)) for name, value in named)
    return [it for it in values if isinstance(it[1], (*CONSTANTS, FunctionType, type, ModuleType))]
