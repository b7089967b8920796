#!/usr/bin/env python3
"""Builds the page as a static site, with its function as WebAssembly.

It needs Rust's library for that: `rustup target add wasm32-unknown-unknown`.
"""

import argparse
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from measure import ROOT, TARGET

WASM = "wasm32-unknown-unknown"
SITE = TARGET / "static-site"


def build_function() -> Path:
    command = (
        f"cargo rustc --locked -p fogbench-web --crate-type cdylib --profile site --target {WASM}"
    )
    flags = [
        # It speeds up exact counts. Every browser that knows the page's styles has it.
        "-Ctarget-feature=+simd128",
        # Panic messages name source files, and the site must not tell whose machine built it.
        f"--remap-path-prefix={Path.home()}=~",
    ]
    env = {**os.environ, "CARGO_ENCODED_RUSTFLAGS": "\x1f".join(flags)}
    if subprocess.run([*command.split(), "--quiet"], cwd=ROOT, env=env, check=False).returncode:
        sys.exit(f"error: the build failed; if a target is missing, run: rustup target add {WASM}")
    return TARGET / WASM / "site" / "fogbench_web.wasm"


def build_site() -> Path:
    """web/site is laid over web/page, and the service worker is told of every file."""
    function = build_function()
    shutil.rmtree(SITE, ignore_errors=True)
    for part in ("page", "site"):
        shutil.copytree(ROOT / "web" / part, SITE, dirs_exist_ok=True)
    shutil.copy(function, SITE / "fogbench.wasm")
    worker = SITE / "offline.js"
    files = sorted(path for path in SITE.rglob("*") if path.is_file() and path != worker)
    build = {
        "version": hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:16],
        "files": ["./", *(path.relative_to(SITE).as_posix() for path in files)],
    }
    code = worker.read_text(encoding="utf-8")
    line = f"const BUILD = {json.dumps(build)};"
    worker.write_text(re.sub("const BUILD = .*", line, code), encoding="utf-8")
    return SITE


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    print(f"The site is in {build_site()}")
