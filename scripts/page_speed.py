"""Sends the page's requests to the binary and to the static site's WebAssembly, which must agree."""

import gzip
import json
import statistics
import subprocess
import urllib.request
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

from measure import show


@contextmanager
def served(binary: Path | str) -> Iterator[tuple[str, int]]:
    """The address of `fogbench web`, and its process."""
    command = [binary, "web", "--port=0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield server.stdout.readline().split()[-1], server.pid
        finally:
            server.terminate()


class Twins:
    """Both forms of the function. Each request goes to one and then to the other."""

    def __init__(self, address: str, pid: int, node: "subprocess.Popen[str]") -> None:
        self.address, self.pid, self.node = address, pid, node
        # By job, the CPU-seconds of each request: native and WebAssembly.
        self.times: dict[str, list[tuple[float, float]]] = defaultdict(list)

    def server_cpu(self) -> float:
        threads = Path(f"/proc/{self.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    def ask(self, name: str, job: str = "other", **arguments: Any) -> Any:
        request, before = json.dumps({name: arguments}), self.server_cpu()
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"{self.address}ask", request.encode()) as response:
            reply = response.read().decode()
        assert self.node.stdin and self.node.stdout
        print(request, file=self.node.stdin, flush=True)
        cpu, _, twin = self.node.stdout.readline().rstrip("\n").partition(" ")
        if twin != reply or not reply.startswith('{"ok"'):
            raise SystemExit(
                f"for {request:.900}\nthe binary says {reply:.900}\nand the site {twin:.900}"
            )
        self.times[job].append((self.server_cpu() - before, float(cpu)))
        return json.loads(reply)["ok"]

    def play(self, game: str, bot: str, seed: int, memory: list[str]) -> str:
        """A game in which the person follows every hint. It returns the saved game."""
        table = self.ask("start", game=game, bot=bot, seed=str(seed), memory=memory)
        while table["mover"] is not None:
            side = table["sides"][table["mover"]]
            if side["name"] == bot:
                job = "learner's move" if memory else "a bot's move"
                choice = self.ask("think", job, saved=table["saved"], memory=memory)
            else:
                turns = [f"{turn['text']} {turn['answer']}" for turn in side["turns"]]
                choice = self.ask("advise", "a hint", game=game, turns=turns, hint=True)["next"]
            table = self.ask("play", saved=table["saved"], choice=choice["text"])
        return str(table["saved"])

    def review(self, saved: str) -> None:
        review = self.ask("review", "a review's first move", saved=saved, side=0, review={})
        while not review["totals"]:
            review = self.ask("review", "a later move's review", saved=saved, side=0, review=review)

    def use_page(self, rules: dict[str, Any], remembered: int) -> None:
        """Plays the two strongest levels, watches the others, and reviews a game."""
        game, levels = rules["name"], rules["levels"]
        watched = [
            self.ask("watch", game=game, bots=[levels[seed % 3], "learner"], seed=str(seed))[
                "saved"
            ]
            for seed in range(remembered)
        ]
        memory = [
            saved.replace(f'"{levels[at % 3]}"', '"player"') for at, saved in enumerate(watched)
        ]
        self.play(game, levels[-2], 2026, [])
        self.play(game, levels[-1], 2027, memory)
        self.review(watched[1])


@contextmanager
def twins(binary: Path | str, site: Path) -> Iterator[Twins]:
    command = [
        "node",
        str(Path(__file__).with_name("wasm_replies.mjs")),
        str(site / "fogbench.wasm"),
    ]
    with (
        served(binary) as (address, pid),
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as node,
    ):
        yield Twins(address, pid, node)


def compressed_bytes(site: Path) -> int:
    return sum(len(gzip.compress(path.read_bytes())) for path in site.rglob("*") if path.is_file())


def page_speed(binary: Path, site: Path) -> None:
    show("the site, each file with gzip", f"{compressed_bytes(site) / 1e6:.2f} MB")
    with twins(binary, site) as both:
        for rules in both.ask("menu"):
            both.times.clear()
            both.use_page(rules, remembered=rules["remembered"])
            native, wasm = map(sum, zip(*chain(*both.times.values()), strict=True))
            show(rules["name"], f"{wasm / native:.2f} x the native time")
            for job, times in both.times.items():
                slow = [wasm for _, wasm in times]
                ratio = sum(slow) / sum(native for native, _ in times)
                rest = f"at most {max(slow):.3f} s; {ratio:.2f} x native"
                show(f"  {job}", f"{statistics.median(slow):.3f} s", rest)
