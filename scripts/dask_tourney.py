#!/usr/bin/env python3
"""Plays a fogbench tourney in shards on a Dask cluster, and merges them here.

The workers need no shared disk: each sends its finished shards back. After an interruption, the
same command plays only the shards that are still missing. It needs `pip install distributed`.
"""

import argparse
import io
import logging
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

try:
    import distributed
except ImportError:
    print("error: this needs Dask; install it with `pip install distributed`", file=sys.stderr)
    sys.exit(2)

# Dask's own annotations are too sparse for a strict type check.
dask: Any = distributed

EXAMPLE = "example: %(prog)s --out results/big -- --game classic --rounds 1000000"
BAD_INPUT, BOT_BROKE, INTERRUPTED = 2, 4, 130
GLANCE = 0.2
"""The seconds between two looks at a shard or at the cluster."""
PLAN = "run.toml"
MOST_SHARDS = 1_000_000


class ShardError(Exception):
    """A shard did not finish. Its arguments are the exit code and what fogbench said."""


@dataclass(frozen=True)
class Tourney:
    program: str
    options: list[str]
    shards: int

    def command(self, index: int, out: Path) -> list[str]:
        """The command for one shard. Dask runs one task a core, so it gets one thread."""
        place = ["--shard", f"{index}/{self.shards}", "--out", str(out)]
        return [self.program, "tourney", *self.options, *place, "--threads", "1"]

    def folder(self, index: int, out: Path) -> Path:
        return out / "shards" / f"{index}-of-{self.shards}"

    def is_finished(self, index: int, out: Path) -> bool:
        return (self.folder(index, out) / "sums").exists()


def run_quietly(command: list[str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, check=False, capture_output=True, errors="replace")


def run_while_wanted(command: list[str], cwd: Path | None) -> tuple[int, str]:
    """A command's exit code and stderr. Dask only marks a task as cancelled, so this stops it."""
    worker = dask.get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    with subprocess.Popen(
        command, cwd=cwd, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, errors="replace"
    ) as process:
        while True:
            try:
                stderr = process.communicate(timeout=GLANCE)[1]
                return process.returncode, stderr
            except subprocess.TimeoutExpired:
                if task.state == "cancelled" or worker.status.name in ("closing", "closed"):
                    process.terminate()


def pack(members: dict[str, Path]) -> bytes:
    """An archive with each file or folder under its name."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz", compresslevel=1, dereference=True) as archive:
        for name, path in members.items():
            archive.add(path, name)
    return buffer.getvalue()


def unpack(packed: bytes, folder: Path) -> None:
    with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
        # Python has the filter since 3.11.4. Those who send us archives can send us code anyway.
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(folder)


@contextmanager
def played(
    index: int, tourney: Tourney, sent: bytes | None, plan: bytes | None
) -> Iterator[tuple[Path, str]]:
    """Plays one shard on a worker. It gives the run's folder there, and what fogbench said."""
    with tempfile.TemporaryDirectory(dir=dask.get_worker().local_directory) as scratch:
        out, work = Path(scratch, "run").resolve(), Path(scratch, "work")
        if plan:
            (out / "shards").mkdir(parents=True)
            (out / PLAN).write_bytes(plan)
        if sent:
            unpack(sent, work)
            # A relative path to a program that was not sent starts from the worker's own folder.
            if os.sep in tourney.program and not (work / tourney.program).exists():
                tourney = replace(tourney, program=os.path.abspath(tourney.program))
        # Otherwise the shard of a killed worker would play on for nobody.
        leash = ["setpriv", "--pdeathsig", "TERM"]
        has_leash = shutil.which("setpriv") and run_quietly([*leash, "true"]).returncode == 0
        command = (leash if has_leash else []) + tourney.command(index, out)
        code, stderr = run_while_wanted(command + ["--quiet"] * bool(plan), work if sent else None)
        # A shard in which a bot failed now and then is finished, and the merge reports that.
        if not tourney.is_finished(index, out):
            raise ShardError(code, stderr.strip().removeprefix("error: "))
        yield out, stderr


def settle(tourney: Tourney, sent: bytes | None, plan: bytes | None) -> tuple[bytes, list[str]]:
    """The plan that all shards follow, with what fogbench says of its seed.

    A shard with next to no rounds draws that seed and finds who is absent. Given the `plan` of an
    earlier start, it refuses other settings.
    """
    with played(0, replace(tourney, shards=MOST_SHARDS), sent, plan) as (out, said):
        return (out / PLAN).read_bytes(), [line for line in said.splitlines() if "--seed" in line]


def play(index: int, tourney: Tourney, sent: bytes | None, plan: bytes) -> bytes:
    """The folder of one shard, as an archive."""
    try:
        with played(index, tourney, sent, plan) as (out, _):
            return pack({"shard": tourney.folder(index, out)})
    except ShardError as error:
        raise ShardError(error.args[0], f"shard {index}: {error.args[1]}") from None


def store(packed: bytes, folder: Path) -> None:
    """Puts a shard's folder in place in one step, so that none is ever half there."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        unpack(packed, Path(scratch))
        shutil.rmtree(folder, ignore_errors=True)
        Path(scratch, "shard").rename(folder)


def store_plan(plan: bytes, out: Path) -> None:
    (out / "shards").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out / "shards") as scratch:
        Path(scratch, PLAN).write_bytes(plan)
        Path(scratch, PLAN).replace(out / PLAN)


def shards_left(tourney: Tourney, out: Path) -> list[int]:
    """The shards to play. A folder that holds anything but a part of this run is refused."""
    finished = {i for i in range(tourney.shards) if tourney.is_finished(i, out)}
    is_other = any(out.glob("shards/*-of-*")) or (
        any(out.glob("*")) and not (out / "shards").is_dir()
    )
    if is_other and not finished:
        cause = f"{out} holds something else than a run in {tourney.shards} shards"
        raise ShardError(BAD_INPUT, f"{cause}; choose another --out")
    out.mkdir(parents=True, exist_ok=True)
    return [index for index in range(tourney.shards) if index not in finished]


@contextmanager
def connect(scheduler: str | None) -> Iterator[Any]:
    """A client of the scheduler, or else of a new cluster on this machine's loopback."""
    if scheduler:
        # It would log a traceback for each of the troubles that are told below.
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        try:
            client = dask.Client(scheduler, timeout=10)
        except (OSError, ValueError) as error:
            cure = "check --scheduler, and that `dask scheduler` runs there"
            raise ShardError(BAD_INPUT, f"cannot reach {scheduler}: {error}; {cure}") from None
        with client:
            try:
                yield client
            except Exception:
                # The client may be the last to know.
                time.sleep(GLANCE)
                if client.status == "running":
                    raise
                cure = "once it is back, the same command goes on from the finished shards"
                raise ShardError(BAD_INPUT, f"lost the scheduler at {scheduler}; {cure}") from None
        return
    # Dask opens its status ports on every interface unless it is given an address.
    ports = {"dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}
    cluster = dask.LocalCluster(n_workers=1, host="127.0.0.1", **ports)
    with cluster, dask.Client(cluster) as client:
        yield client


def check_pythons(client: Any) -> None:
    """Tasks travel as bytecode, which crashes a Python of another minor version."""
    versions, own = client.get_versions(), "{}.{}".format(*sys.version_info)
    workers = {f"the worker {address}": told for address, told in versions["workers"].items()}
    for name, told in {"the scheduler": versions["scheduler"], **workers}.items():
        python = ".".join(told["host"]["python"].split(".")[:2])
        if python != own:
            cure = "run the scheduler, the workers and this script on one minor version"
            raise ShardError(BAD_INPUT, f"{name} has Python {python}, but this is {own}; {cure}")


def play_all(tourney: Tourney, left: list[int], args: argparse.Namespace) -> None:
    files = pack({str(path): path for path in args.send}) if args.send else None
    with connect(args.scheduler) as client:
        if not client.nthreads():
            print("Waiting for a worker to join", file=sys.stderr)
        while not (checked := set(client.nthreads())):
            time.sleep(GLANCE)
        check_pythons(client)
        # As a task's result the files travel once to each worker, and outlive any of them.
        sent = client.submit(bytes, files) if files else None
        options = {"retries": args.retries, "pure": False}
        stored = (args.out / PLAN).read_bytes() if (args.out / PLAN).exists() else None
        plan, notices = client.submit(settle, tourney, sent, stored, **options).result()
        if not stored:
            store_plan(plan, args.out)
            sys.stderr.writelines(f"{notice}\n" for notice in notices)
        indexes = {client.submit(play, i, tourney, sent, plan, **options): i for i in left}
        completed = dask.as_completed(list(indexes))
        while indexes:
            if not completed.has_ready():
                time.sleep(GLANCE)
                if newcomers := set(client.nthreads()) - checked:
                    check_pythons(client)
                    checked |= newcomers
                continue
            future = next(completed)
            store(future.result(), tourney.folder(indexes.pop(future), args.out))
            future.release()
            done = tourney.shards - len(indexes)
            print(f"{done} of {tourney.shards} shards are done", file=sys.stderr)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, epilog=EXAMPLE, allow_abbrev=False)
    add = parser.add_argument
    add("--out", type=Path, required=True, metavar="DIR", help="the run folder on this machine")
    add("--scheduler", metavar="ADDRESS", help="as in tcp://HOST:8786 (default: a local cluster)")
    add("--shards", type=int, default=32, metavar="N", help="how many (default: 32)")
    add("--retries", type=int, default=2, metavar="N", help="for a shard that fails (default: 2)")
    add("--fogbench", default="fogbench", metavar="PROGRAM", help="here and on the workers")
    send = "a config, a bot or a folder that the workers lack, below the current folder; repeats"
    add("--send", type=Path, action="append", default=[], metavar="PATH", help=send)
    add("options", nargs="*", metavar="OPTION", help="after --, those of `fogbench tourney`")
    args = parser.parse_args()
    if not 1 <= args.shards <= MOST_SHARDS or args.retries < 0:
        parser.error("give 1 to 1000000 --shards, and no negative --retries")
    if not shutil.which(args.fogbench):
        parser.error(f"cannot find the program {args.fogbench}; name it with --fogbench")
    if not args.scheduler and os.sep in args.fogbench:
        args.fogbench = os.path.abspath(args.fogbench)
    for path in args.send:
        if path.is_absolute() or ".." in path.parts or not path.exists():
            parser.error(f"--send {path}: give a relative path to something below this folder")
    for option in args.options:
        if option.split("=")[0] in ("--out", "--shard", "--threads", "--resume", "--quiet", "-q"):
            parser.error(f"leave out {option} after --; this script takes care of it")
    return args


def merge_options(options: list[str]) -> list[str]:
    """Those of the tourney's options that say whether a broken bot is forgiven."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--config")
    config = parser.parse_known_args(options)[0].config
    # It may lie only on the workers.
    kept = [f"--config={config}"] if config and os.path.isfile(config) else []
    return kept + ["--keep-going"] * ("--keep-going" in options)


def main() -> int:
    args = parse_arguments()
    tourney = Tourney(args.fogbench, args.options, args.shards)
    try:
        play_all(tourney, shards_left(tourney, args.out), args)
        merge = [args.fogbench, "merge", *merge_options(args.options), "--", str(args.out)]
        return subprocess.call(merge)
    except ShardError as error:
        code, message = error.args
        print(f"error: {message}", file=sys.stderr)
        return BOT_BROKE if code == BOT_BROKE else BAD_INPUT
    except (OSError, dask.KilledWorker) as error:
        print(f"error: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        print("Interrupted. The same command goes on from the finished shards.", file=sys.stderr)
        return INTERRUPTED


if __name__ == "__main__":
    sys.exit(main())
