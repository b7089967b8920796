#!/usr/bin/env python3
"""Measures what durability costs, how time grows with the rounds, and what a huge run would take.

It reads each thread's CPU time from /proc, so it needs Linux. It writes over 1 GB at a time to
the temporary folder, which should be on a real disk, and to /dev/shm, and deletes it again.
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from measure import build, played, run, show

# Cheap bots on a tiny game: many bytes of rows for each second of play.
CHEAP = "--game classic:size=4x4,fleet=3+2 --bot random --bot parity"
USUAL = "--game classic --bot random --bot hunt-target --bot parity --bot density"
USUAL_GAMES_A_ROUND = 12
MILLION = 1_000_000


@dataclass(frozen=True)
class Split:
    """A run's seconds."""

    wall: float
    cpu: float
    # CPU time of the threads that play.
    playing: float
    # System time of the thread that writes the rows.
    writing: float

    def rest(self) -> float:
        """The share of all else: checksums, syncs, checkpoints and probes, but also the start,
        the adding up of blocks, the tables and the report. It bounds the cost of durability."""
        return (self.cpu - self.playing - self.writing) / self.cpu


def tourney(field: str, rounds: int) -> list[str]:
    return f"tourney {field} --rounds {rounds} --threads 1".split()


def split(binary: Path, arguments: list[str], disk: str | None = None) -> Split:
    """Plays a run into a temporary folder in `disk`, and follows its threads."""
    with tempfile.TemporaryDirectory(dir=disk) as folder:
        command = [str(binary), *arguments, "--quiet", "--out", folder]
        start, process = time.perf_counter(), subprocess.Popen(command, stdout=subprocess.DEVNULL)
        threads = Path(f"/proc/{process.pid}/task")
        playing: dict[Path, float] = {}
        writing = 0.0
        while True:
            # A thread's last moments are missed, which can only raise the bound.
            with suppress(OSError):
                for thread in threads.iterdir():
                    if (thread / "comm").read_text() == "worker\n":
                        playing[thread] = int((thread / "schedstat").read_text().split()[0]) / 1e9
                fields = (threads / str(process.pid) / "stat").read_text().rsplit(")")[-1].split()
                writing = int(fields[12]) / os.sysconf("SC_CLK_TCK")
            pid, status, usage = os.wait4(process.pid, os.WNOHANG)
            if pid:
                break
            time.sleep(0.01)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
        wall, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
        return Split(wall, cpu, sum(playing.values()), writing)


def durability(binary: Path) -> None:
    """Durability's share of the CPU time, and the waiting that a disk adds to a run in memory."""
    for name, arguments in [
        ("four classic bots", tourney(USUAL, 100_000)),
        ("two cheap bots, 4x4", tourney(CHEAP, MILLION)),
    ]:
        on_disk, in_memory = split(binary, arguments), split(binary, arguments, "/dev/shm")
        # Each as a multiple of its own play, which cancels a change in the machine's pace.
        slowdown = (on_disk.wall / on_disk.playing) / (in_memory.wall / in_memory.playing) - 1
        against = f"wall time {slowdown:+.1%} against a RAM disk, where syncs are free"
        show(f"durability, {name}", f"at most {on_disk.rest():.1%} of CPU", against)


def growth(binary: Path) -> None:
    """Time and memory from one to ten million rounds, with games.csv written."""
    first = None
    for millions in (1, 10):
        with played(binary, tourney(CHEAP, millions * MILLION)) as (cost, folder):
            megabytes = (folder / "games.csv").stat().st_size / 1e6
        first = first or cost.cpu
        pace = f"{cost.cpu / millions / first:.2f} x the first a round"
        against = f"{pace}; {cost.wall:.1f} s wall; peak {cost.peak_mb:.0f} MB"
        show(f"{millions} million rounds, {megabytes:,.0f} MB", f"{cost.cpu:.2f} CPU-s", against)


def shard_figures(binary: Path) -> None:
    """The figures from which docs/reference/speed.md works out a run of 10^12 games."""
    rounds, shards = 40_000, 4
    games = rounds * USUAL_GAMES_A_ROUND
    for name, flags in [("with games.csv", []), ("--summary-only", ["--summary-only"])]:
        with tempfile.TemporaryDirectory() as folder:
            command = [str(binary), *tourney(USUAL, rounds), *flags, "--quiet", "--out", folder]
            cpu = sum(run([*command, f"--shard={i}/{shards}"]).cpu for i in range(shards))
            files = Path(folder).glob("shards/*/*")
            size = sum(file.stat().st_size for file in files if file.is_file())
            merge = run([binary, "merge", folder])
        stored = (
            f"{size / shards / 1000:.1f} kB a shard" if flags else f"{size / games:.1f} B a game"
        )
        merged = f"{merge.cpu:.3f} CPU-s" if flags else f"{size / 1e6 / merge.cpu:,.0f} MB/CPU-s"
        show(f"shards, {name}", f"{games / cpu:,.0f} games/CPU-s", f"{stored}; merged in {merged}")


def long_runs(binary: Path) -> None:
    """Long runs on one thread: durability, growth with the rounds, and shards"""
    if sys.platform == "linux":
        durability(binary)
    growth(binary)
    shard_figures(binary)


if __name__ == "__main__":
    long_runs(Path(sys.argv[1]) if len(sys.argv) > 1 else build())
