"""Runs commands and takes their cost, for the benchmark and its parts."""

import csv
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"))


@dataclass(frozen=True)
class Cost:
    """What a finished command used, and what it printed."""

    cpu: float
    wall: float
    peak_mb: float
    stdout: str


def build(native: bool = False) -> Path:
    """Builds the release binary, plainly or for this machine's own CPU."""
    target = TARGET / "native" if native else TARGET
    env = {**os.environ, "RUSTFLAGS": "-C target-cpu=native"} if native else None
    command = ["cargo", "build", "--release", "--quiet", "--target-dir", str(target)]
    subprocess.run(command, cwd=ROOT, env=env, check=True)
    return target / "release" / "fogbench"


def run(command: Sequence[str | Path]) -> Cost:
    """Runs a command that must succeed. Its CPU time includes that of its children."""
    with tempfile.TemporaryFile("w+") as stdout:
        start, peak_mb = time.perf_counter(), 0.0
        process = subprocess.Popen(command, stdout=stdout)
        while True:
            peak_mb = max(peak_mb, peak_so_far(process.pid))
            pid, status, usage = os.wait4(process.pid, os.WNOHANG)
            if pid:
                break
            time.sleep(0.005)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
        stdout.seek(0)
        return Cost(usage.ru_utime + usage.ru_stime, wall, peak_mb, stdout.read())


def peak_so_far(pid: int) -> float:
    """A live process's peak memory in MB, on Linux. `getrusage` would count Python's own too."""
    with suppress(OSError):
        for line in Path(f"/proc/{pid}/status").read_text().splitlines():
            if line.startswith("VmHWM:"):
                return int(line.split()[1]) / 1024
    return 0.0


@contextmanager
def played(binary: Path, arguments: Sequence[str]) -> Iterator[tuple[Cost, Path]]:
    """Plays a run into a folder that lasts as long as the `with` block."""
    with tempfile.TemporaryDirectory() as folder:
        yield run([binary, *arguments, "--quiet", "--out", folder]), Path(folder)


def cost_of(binary: Path, arguments: Sequence[str]) -> Cost:
    """The cost of a run whose results are not wanted."""
    with played(binary, arguments) as (cost, _):
        return cost


def read_csv(path: Path) -> list[dict[str, str]]:
    """The rows of a result file, by column name."""
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def show(what: str, figure: str, against: str = "") -> None:
    """Prints one line of the benchmark."""
    print(f"  {what:<40} {figure:>24}   {against}".rstrip(), flush=True)
