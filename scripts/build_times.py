#!/usr/bin/env python3
"""Measures the CPU time of first builds and of an edit, beside the same for another commit."""

import argparse
import os
import subprocess
import tempfile
from pathlib import Path

from measure import ROOT, run, show

FIRST_BUILDS = {
    "first release build": ["build", "--release"],
    "first `cargo test`": ["test"],
}
BOT = "bots/shipped/battleship/hunt_target.rs"


def clone(commit: str, folder: Path) -> Path:
    """A checkout with its dependencies fetched, and nothing built."""
    subprocess.run(["git", "clone", "--quiet", ROOT, folder], check=True)
    subprocess.run(["git", "checkout", "--quiet", commit], cwd=folder, check=True)
    subprocess.run(["cargo", "fetch", "--quiet", "--locked"], cwd=folder, check=True)
    return folder


def cargo(folder: Path, arguments: list[str]) -> float:
    os.chdir(folder)
    return run(["cargo", *arguments, "--quiet", "--target-dir", "target"]).cpu


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", help="the commit to compare HEAD with")
    other = parser.parse_args().commit
    with tempfile.TemporaryDirectory() as scratch:
        new, old = clone("HEAD", Path(scratch, "new")), clone(other, Path(scratch, "old"))
        theirs = {}
        for what, arguments in FIRST_BUILDS.items():
            ours, theirs[what] = cargo(new, arguments), cargo(old, arguments)
            show(what, f"{ours / theirs[what]:.2f} x", f"{ours:.0f} / {theirs[what]:.0f} CPU-s")
        bot = new / BOT
        bot.write_text(bot.read_text().replace("let ", "std::hint::black_box(1); let ", 1))
        edit = cargo(new, FIRST_BUILDS["first release build"])
        share = edit / theirs["first release build"]
        show("edit to a shipped bot", f"{share:.3f} x its first build", f"{edit:.1f} CPU-s")
        os.chdir(ROOT)


if __name__ == "__main__":
    main()
