#!/usr/bin/env python3
"""Measures fogbench's speed and memory, each beside a peer or a yardstick from the same run.

OpenSpiel is timed if it can be imported (`pip install open_spiel`). A yardstick is a plain program
for the same job: `torpedo` for the exact mean, `lap_greedy` for LAP. Both are optional.
With --peer, another program plays `classic` in turns with fogbench; see docs/reference/speed.md.
With --beside, short runs of each part's work take turns with another build of fogbench instead.
"""

import argparse
import importlib.util
import random
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from build_site import build_site
from long_runs import CHEAP, USUAL, long_runs
from measure import Cost, build, cost_of, played, read_csv, run, show
from page_speed import page_speed
from round_trips import contest_costs, one_cpu, round_trips, trivial_bot

# The hunts to time for each bot on `classic`.
CLASSIC = {
    "random": 2_000_000,
    "hunt-target": 1_000_000,
    "parity": 1_000_000,
    "density": 400_000,
    "posterior": 20_000,
}
PEER_HUNTS = {"random": 2_000_000, "hunt-target": 1_000_000, "density": 50_000}
QUICK_BOTS = ["random", "hunt-target", "parity", "density"]
# Ten distinct seekers, since copies would share their hunts.
TEN_BOTS = QUICK_BOTS + [f"{bot}:blunder={p}" for bot in QUICK_BOTS[:3] for p in (0.01, 0.02)]
EXACT = ["solo", "--game=torpedo", "--bot=posterior", "--exact", "--threads=1"]


@dataclass(frozen=True)
class Bench:
    binary: Path
    yardsticks: Path | None
    peer: list[str]

    def yardstick(self, name: str, arguments: str) -> Cost | None:
        return run([self.yardsticks / name, *arguments.split()]) if self.yardsticks else None


def solo_run(game: str, bot: str, hunts: int) -> list[str]:
    return f"solo --game {game} --bot {bot} --rounds {hunts // 2} --threads 1 --seed 2026".split()


def solo(binary: Path, game: str, bot: str, hunts: int) -> tuple[float, str]:
    """Hunts per CPU-second of the whole process on one thread, and their mean shots."""
    with played(binary, solo_run(game, bot, hunts)) as (cost, folder):
        row = read_csv(folder / "solo.csv")[0]
    mean, low, high = (float(row[name]) for name in ("mean_shots", "shots_low", "shots_high"))
    return hunts / cost.cpu, f"{mean:.2f} ± {max(high - mean, mean - low):.2f} shots"


def tourney(bots: list[str], rounds: int, threads: int) -> list[str]:
    line = f"tourney --game classic --summary-only --rounds {rounds} --threads {threads}"
    return line.split() + [f"--bot={bot}" for bot in bots]


def open_spiel_rate() -> float | None:
    """Random games of classic Battleship per CPU-second, played wholly in OpenSpiel's C++."""
    try:
        pyspiel = importlib.import_module("pyspiel")
    except ImportError:
        return None
    game = pyspiel.load_game("battleship", {"allow_repeated_shots": False, "num_shots": 100})
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(2)]
    games, start = 0, time.process_time()
    while time.process_time() - start < 3:
        pyspiel.evaluate_bots(game.new_initial_state(), bots, random.randrange(2**31))
        games += 1
    return games / (time.process_time() - start)


def battleship(bench: Bench) -> None:
    """Battleship on classic, per CPU-second, boards included"""
    spiel = open_spiel_rate()
    show("OpenSpiel, random games", f"{spiel:,.1f}" if spiel else "not installed")
    for bot, hunts in CLASSIC.items():
        rate, shots = solo(bench.binary, "classic", bot, hunts)
        # One two-player game is two hunts.
        against = f"{rate / 2 / spiel:,.0f} x OpenSpiel in games" if spiel else ""
        show(f"{bot}, {shots}", f"{rate:,.0f} hunts", against)
    rate, shots = solo(bench.binary, "russian", "posterior", 200)
    show(f"posterior on russian, {shots}", f"{rate:,.0f} hunts")


def presets(bench: Bench) -> None:
    """Hunts of posterior per CPU-second against those on classic: medians of three alternate turns"""

    def rate(game: str) -> float:
        return solo(bench.binary, game, "posterior", CLASSIC["posterior"])[0]

    for game in ("hasbro", "salvo", "popgym"):
        ratio = statistics.median(rate(game) / rate("classic") for _ in range(3))
        show(game, f"{ratio:.2f} x as fast")


def peer(bench: Bench) -> None:
    """Hunts of classic per CPU-second against the peer's: medians of five alternate turns"""
    if not bench.peer:
        show("skipped", "", "it needs --peer")
        return
    for bot, hunts in PEER_HUNTS.items():
        pairs = []
        for _ in range(5):
            # The difference of two runs leaves out the peer's start and its warming up.
            short, long = (run([*bench.peer, bot, str(n * hunts)]).cpu for n in (1, 3))
            ours = solo(bench.binary, "classic", bot, CLASSIC[bot])[0]
            pairs.append((ours, 2 * hunts / (long - short)))
        ratios = sorted(ours / theirs for ours, theirs in pairs)
        theirs = statistics.median(theirs for _, theirs in pairs)
        rest = f"{ratios[0]:.2f} to {ratios[-1]:.2f}; the peer plays {theirs:,.0f}"
        show(bot, f"{ratios[2]:.2f} x as fast", rest)


def lap(bench: Bench) -> None:
    """LAP, CPU time per hunt, boards included"""
    hunts = 10
    yardstick = bench.yardstick("lap_greedy", f"{hunts} 1 3000")
    show("lap_greedy yardstick", f"{1000 * yardstick.cpu / hunts:,.0f} ms" if yardstick else "-")
    rate, shots = solo(bench.binary, "lap", "entropy", 400)
    against = f"1/{yardstick.cpu / hunts * rate:.0f} of the yardstick" if yardstick else ""
    show(f"entropy, {shots}", f"{1000 / rate:,.1f} ms", against)


def exact(bench: Bench) -> None:
    """The exact mean of posterior on torpedo, CPU time"""
    yardstick = bench.yardstick("torpedo", "6 6 3,2,1,1,1,1,1 corners bent")
    show("torpedo yardstick", f"{yardstick.cpu:.1f} s" if yardstick else "-")
    cost = cost_of(bench.binary, EXACT)
    against = f"{cost.cpu / yardstick.cpu:.2f} x the yardstick" if yardstick else ""
    show("solo --exact", f"{cost.cpu:.1f} s, {cost.peak_mb:.0f} MB", against)


def runner(bench: Bench) -> None:
    """The runner, with --summary-only"""
    # The host's pace drifts, so the two take turns and the median of five ratios counts.
    runs = [tourney(QUICK_BOTS, 100_000, threads) for threads in (1, 2)]
    walls = [[cost_of(bench.binary, arguments).wall for arguments in runs] for _ in range(5)]
    gains = sorted(one / two for one, two in walls)
    spread = f"from {gains[0]:.2f} to {gains[-1]:.2f}; needs an idle machine"
    show("two threads against one, wall time", f"{gains[2]:.2f} x as fast", spread)
    bots, rounds = TEN_BOTS, 50_000
    solos = sum(2 * rounds / solo(bench.binary, "classic", bot, 2 * rounds)[0] for bot in bots)
    robin = cost_of(bench.binary, tourney(bots, rounds, 1)).cpu
    show("round robin of ten bots, CPU time", f"{robin:.2f} s", f"{robin / solos:.2f} x ten solos")


def memory(bench: Bench) -> None:
    """Peak memory of the four quick bots on classic, with --summary-only"""
    for rounds in (10_000, 10_000_000):
        cost = cost_of(bench.binary, tourney(QUICK_BOTS, rounds, 2))
        show(f"{rounds:,} rounds", f"{cost.peak_mb:.1f} MB")


def native(bench: Bench) -> None:
    """A build for this machine's own CPU against the plain one, best of three"""
    binaries = (bench.binary, build(native=True))
    cases = [("classic", bot, hunts // 4) for bot, hunts in CLASSIC.items()]
    for game, bot, hunts in [*cases, ("lap", "entropy", 50)]:
        rates = [[solo(binary, game, bot, hunts)[0] for binary in binaries] for _ in range(3)]
        plain, tuned = map(max, zip(*rates, strict=True))
        show(f"{bot} on {game}", f"{tuned / plain:.2f} x as fast")


def outside(bench: Bench) -> None:
    """Outside bots, round trips a second"""
    round_trips(bench.binary)
    contest_costs(bench.binary)


def python(bench: Bench) -> None:
    """The installed Python package: environments, chances and batched bots"""
    if not all(map(importlib.util.find_spec, ["fogbench", "gymnasium", "popgym"])):
        show("skipped", "", "it needs: pip install '.[gym]' popgym")
        return
    subprocess.run([sys.executable, Path(__file__).with_name("python_speed.py")], check=True)


def page(bench: Bench) -> None:
    """The static site's WebAssembly under Node, in CPU time: medians, and against the binary"""
    page_speed(bench.binary, build_site())


def long(bench: Bench) -> None:
    """Long runs on one thread: durability, growth with the rounds, and shards"""
    long_runs(bench.binary)


def beside(ours: Path, other: Path) -> None:
    """This build's cost over the other's, so that under 1 is better: medians of alternate turns"""

    def compare(what: str, arguments: list[str], turns: int = 8) -> None:
        pairs = []
        for turn in range(turns):
            # Each goes first as often as the other, since the host's pace drifts.
            order = 1 if turn % 2 else -1
            pairs.append([cost_of(binary, arguments) for binary in (ours, other)[::order]][::order])
        cpu = sorted(new.cpu / old.cpu for new, old in pairs)
        wall = statistics.median(new.wall / old.wall for new, old in pairs)
        new_mb, old_mb = (max(cost.peak_mb for cost in costs) for costs in zip(*pairs, strict=True))
        rest = f"{cpu[0]:.2f} to {cpu[-1]:.2f}; wall {wall:.2f}; {new_mb:.1f} / {old_mb:.1f} MB"
        show(what, f"{statistics.median(cpu):.3f} x the CPU time", rest)

    for bot, hunts in CLASSIC.items():
        compare(f"{bot} on classic", solo_run("classic", bot, hunts // 4))
    compare("posterior on russian", solo_run("russian", "posterior", 40))
    compare("entropy on lap", solo_run("lap", "entropy", 50))
    compare("solo --exact", EXACT, turns=2)
    compare("round robin of ten bots", tourney(TEN_BOTS, 10_000, 1))
    compare("two threads, 10,000 rounds", tourney(QUICK_BOTS, 10_000, 2))
    compare("two threads, 200,000 rounds", tourney(QUICK_BOTS, 200_000, 2), turns=4)
    for what, field, rounds in (("four classic", USUAL, 20_000), ("two cheap", CHEAP, 500_000)):
        line = f"tourney {field} --rounds {rounds} --threads 1"
        compare(f"games.csv of {what} bots", line.split())
    with tempfile.TemporaryDirectory() as folder, one_cpu():
        compare("trivial outside bot", trivial_bot(Path(folder))[1], turns=4)


PEER_HELP = "a program that plays the hunts of `COMMAND SEEKER HUNTS` on one thread"
PARTS = [peer, battleship, presets, lap, exact, runner, memory, outside, python, long, native, page]


def main() -> None:
    parts = {part.__name__: part for part in PARTS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)} (default: all)")
    parser.add_argument("--yardsticks", type=Path, metavar="DIR", help="where the yardsticks are")
    parser.add_argument("--peer", type=shlex.split, default=[], metavar="COMMAND", help=PEER_HELP)
    parser.add_argument("--beside", type=Path, metavar="BINARY", help="another build to compare")
    args = parser.parse_args()
    if args.beside and (args.parts or not args.beside.is_file()):
        parser.error("--beside takes the path of a fogbench binary, and no parts")
    for name in set(args.parts) - set(parts):
        parser.error(f"unknown part {name!r}; the choices are: {', '.join(parts)}")
    if args.yardsticks and not (args.yardsticks / "torpedo").is_file():
        parser.error(f"{args.yardsticks} holds no program `torpedo`; build the yardsticks there")
    bench = Bench(build(), args.yardsticks, args.peer)
    if args.beside:
        print(beside.__doc__)
        beside(bench.binary, args.beside.resolve())
        return
    for name in args.parts or parts:
        print(parts[name].__doc__)
        parts[name](bench)


if __name__ == "__main__":
    main()
