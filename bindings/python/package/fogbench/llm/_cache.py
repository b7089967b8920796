"""Replies on disk, so that none is paid for twice."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryFile

from fogbot import Pause
from platformdirs import user_cache_path

from ._client import Reply


def cached(folder: Path | None, key: object, ask: Callable[[], Reply]) -> Reply:
    """The reply that is stored under `key`, or else that of `ask`, which is then stored."""
    folder = folder or user_cache_path("fogbench", appauthor=False) / "llm"
    digest = hashlib.sha256(json.dumps(key, sort_keys=True).encode()).hexdigest()
    path = folder / digest[:2] / f"{digest[2:]}.json"
    # A file that a power cut has spoilt counts as missing.
    with suppress(OSError, ValueError, TypeError):
        return Reply(**json.loads(path.read_bytes()))
    try:
        # Before the call, so as not to pay for what cannot be kept.
        path.parent.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=path.parent).close()
        reply = ask()
        with NamedTemporaryFile("w", dir=path.parent, delete=False) as file:
            json.dump(reply._asdict(), file)
        Path(file.name).replace(path)
    except OSError as error:
        cure = "make room there, or give another --cache"
        raise Pause(f"cannot write to {folder} ({error.strerror}); {cure}") from None
    return reply
