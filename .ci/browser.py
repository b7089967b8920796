"""Drives a report and replays in Chromium. Usage: browser.py SCRATCH, with fogbench on the PATH."""

import csv
import itertools
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page, sync_playwright

# With a colon a label would not be one, so this has all the other characters that matter.
MARKUP = """</title></script><img src=x onerror=alert(1)><b id="injected">&amp;'$(id)"""
SHIPS, LAP = "torpedo", "lap:size=4x4"
PHONE = 360
PAPER = 700
PLOT_HEIGHT = 340

# The text of each table or block that must be scrolled to be read.
CUT_OFF = """[...document.querySelectorAll(".scroll, pre")]
    .filter(it => it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 1)
    .map(it => it.textContent.slice(0, 80))"""

Row = dict[str, str]


def require(holds: bool, fault: str) -> None:
    if not holds:
        sys.exit(f"browser check failed: {fault}")


def shell(line: str) -> str:
    return subprocess.run(line, shell=True, check=True, stdout=subprocess.PIPE, text=True).stdout


def rows(path: str, **wanted: str) -> list[Row]:
    with open(path, encoding="utf-8", newline="") as file:
        found = [row for row in csv.DictReader(file) if wanted.items() <= row.items()]
    require(bool(found), f"{path} has no row with {wanted}")
    return found


@contextmanager
def opened(browser: Browser, path: str) -> Iterator[Page]:
    """A page that must stay silent, fetch nothing, fit a phone and keep labels as text."""
    page, address = browser.new_page(), Path(path).resolve().as_uri()
    faults: list[str] = []
    requests: list[str] = []
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address)
    yield page
    require(page.locator("#injected, img").count() == 0, f"a label became markup in {path}")
    require(MARKUP in (page.text_content("main") or ""), f"the label is not text in {path}")
    page.set_viewport_size({"width": PHONE, "height": 700})
    width = page.evaluate("document.documentElement.scrollWidth")
    require(width <= PHONE, f"{path} is {width} pixels wide on a phone")
    require(not (cut := page.evaluate(CUT_OFF)), f"a phone cuts off {cut} in {path}")
    page.set_viewport_size({"width": PAPER, "height": 1000})
    page.emulate_media(media="print")
    require(not (cut := page.evaluate(CUT_OFF)), f"printing cuts off {cut} in {path}")
    require(not faults, f"{path} logged {faults}")
    require(requests == [address], f"{path} fetched {requests}")
    page.close()


def table(figure: Locator) -> list[list[str]]:
    script = "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
    cells: list[list[str]] = figure.locator("tbody tr").evaluate_all(script)
    return cells


def same(shown: str, row: Row, *columns: str, scale: int = 1) -> None:
    """The numbers in `shown` must be those in `columns`, rounded to the digits that they have."""
    figures = re.findall(r"-?\d+(?:\.\d+)?", shown.replace(",", ""))
    for figure, column in zip(figures, columns, strict=True):
        half_digit = 0.5 / 10 ** len(figure.partition(".")[2])
        error = abs(float(figure) - scale * float(row[column]))
        require(error <= half_digit + 1e-4, f"{column} is shown as {shown} for {row}")


def check_wins(section: Locator, folder: str) -> None:
    standings = rows(f"{folder}/standings.csv")
    bars = section.locator(".standings .bar rect.mean").all()
    for cells, bar, row in zip(table(section.locator(".standings")), bars, standings, strict=True):
        rank, bot, rate, _, interval, elo, elo_interval, shots, solved, forfeits = cells
        require(bot.removesuffix(" ~") == row["bot"], f"{bot} stands in the place of {row['bot']}")
        same(rank + " " + forfeits, row, "rank", "forfeits")
        same(
            f"{rate} {interval} {solved}",
            row,
            "win_rate",
            "win_low",
            "win_high",
            "solved_rate",
            scale=100,
        )
        same(f"{elo} {elo_interval} {shots}", row, "elo", "elo_low", "elo_high", "mean_shots")
        same(bar.get_attribute("width") or "", row, "win_rate", scale=100)
    bots = [row["bot"] for row in standings]
    for bot, cells in zip(bots, table(section.locator(".pairs")), strict=True):
        for rival, cell in zip(bots, cells[1:], strict=True):
            if rival != bot:
                pair = rows(f"{folder}/pairs.csv", bot=bot, rival=rival)[0]
                same(cell, pair, "win_rate", "win_low", "win_high", scale=100)


def check_hunts(section: Locator, folder: str) -> None:
    columns = ["mean_shots", "shots_low", "shots_high", "sd", "median", "p95", "max", "hunts"]
    lines = table(section.locator(".shots"))
    require(len(lines) == len(rows(f"{folder}/solo.csv", hider="uniform")), "a bot has no shots")
    for bot, *cells, _ in lines:
        same(" ".join(cells), rows(f"{folder}/solo.csv", bot=bot, hider="uniform")[0], *columns)
    hiders = section.locator(".hiders thead th").all_text_contents()[1:]
    for bot, *cells in table(section.locator(".hiders")):
        for hider, cell in zip(hiders, cells, strict=True):
            same(cell.split()[0], rows(f"{folder}/solo.csv", bot=bot, hider=hider)[0], "mean_shots")
    for (bot, *_), curve in zip(
        lines, section.locator(".curves .plot path").all()[::-1], strict=True
    ):
        check_curve(section, curve, rows(f"{folder}/shots.csv", bot=bot, hider="uniform"))


def check_curve(section: Locator, curve: Locator, histogram: list[Row]) -> None:
    ticks = section.locator(".curves text.tick").all_text_contents()
    low, *_, high = (int(tick) for tick in ticks if "%" not in tick)
    counts = {int(row["shots"]): int(row["hunts"]) for row in histogram}
    solved = itertools.accumulate(counts.get(shots, 0) for shots in range(low, high + 1))
    points = (curve.get_attribute("d") or "").removeprefix("M").split()
    for point, hunts in zip(points, solved, strict=True):
        height = 1 - float(point.split(",")[1]) / PLOT_HEIGHT
        require(abs(height - hunts / sum(counts.values())) < 2e-4, f"a curve strays at {point}")


def check_commands(page: Page, folder: str) -> None:
    """A command that is clicked and copied runs in a real shell, markup and all."""

    def copied(command: Locator) -> str:
        command.click()
        return str(page.evaluate("getSelection().toString()"))

    worst = page.locator(".worst details").filter(has_text=MARKUP)
    worst.evaluate("details => details.open = true")
    hunts = worst.locator("li").first
    told = shell(copied(hunts.locator(".command")))
    require(f"in {hunts.locator('b').text_content()}." in told, f"another hunt is shown:\n{told}")
    shell(f"{copied(page.locator('.repeat .command')).strip()} --quiet --out {folder}-again")
    require(rows(f"{folder}/games.csv") == rows(f"{folder}-again/games.csv"), "no repeat")


def check_replay(page: Page, game: Row, cells_filled: int) -> None:
    def titles(part: str) -> list[str]:
        found: list[str] = page.locator(f"{part} [role=cell]").all_text_contents()
        return found

    def expect_step(step: int) -> None:
        status = page.text_content(".move") or ""
        require(status.startswith(f"{step}. " if step else "Before"), f"step {step} is {status}")
        for side, seat in enumerate(["starter", "second"]):
            hunt = f".hunt:nth-child({side + 1})"
            marks = page.locator(f"{hunt} .hidden-board .sign").count()
            shots = min((step + 1 - side) // 2, int(game[f"{seat}_shots"]))
            require(marks == shots, f"at step {step} the {seat} has {marks} marks, not {shots}")
            cells = " ".join(titles(f"{hunt} .chances"))
            percents = [int(percent) for percent in re.findall(r"(\d+)%", cells)]
            known = len(re.findall(r"\d, (hit|sunk|region)", cells))
            total, slack = known + sum(percents) / 100, len(percents) / 200
            require(abs(total - cells_filled) <= slack, f"the chances add up to {total}")

    moves, result = page.locator(".moves button").count(), page.locator("#result p")
    require((result.text_content() or "").startswith(f"{game['winner']} wins"), "another winner")
    expect_step(0)
    start = titles(".chances")
    for button, step in [("back", 0), ("next", 1), ("next", 2), ("back", 1)]:
        page.click(f"[name={button}]")
        expect_step(step)
    require(not result.is_visible(), "the winner is told first")
    require(page.locator(".moves button:visible").count() == 1, "later moves are listed")
    page.click("[name=speed]", click_count=2)
    page.click("[name=play]")
    result.wait_for(timeout=120_000)
    expect_step(moves)
    require(titles(".chances") != start, "the chances never change")
    page.locator(".moves button").nth(2).click()
    expect_step(3)
    page.focus(".transport input")
    for key, step in [
        ("ArrowRight", 4),
        ("ArrowLeft", 3),
        ("End", moves),
        ("ArrowRight", moves),
        ("Home", 0),
    ]:
        page.keyboard.press(key)
        expect_step(step)
    require(titles(".chances") == start, "the chances do not go back")


def check_handouts(browser: Browser, folder: str) -> None:
    shell(f"fogbench report {folder} --public --for {shlex.quote(MARKUP)}")
    with opened(browser, f"{folder}/public.html") as page:
        page.set_viewport_size({"width": PHONE, "height": 700})
        cell = page.locator(".pairs td:has(small)").first
        head = cell.evaluate("cell => getComputedStyle(cell, '::before').content")
        require(head not in ("none", "normal"), "on a phone, head to head names no rival")
        require(cell.locator("small").is_visible(), "on a phone, head to head has no interval")
    [feedback] = Path(folder, "feedback").glob("*.html")
    with opened(browser, str(feedback)) as page:
        page.emulate_media(media="print")
        hunts = page.locator("pre").all()
        require(bool(hunts) and all(it.is_visible() for it in hunts), "printing hides a hunt")


def check_game(browser: Browser, folder: str, game: str, specs: list[str], filled: int) -> None:
    bots = [f"{MARKUP}={specs[0]}", *specs[1:]]
    entered = " ".join(f"--bot {shlex.quote(bot)}" for bot in bots)
    shell(f"fogbench tourney --quiet --game {game} {entered} --rounds 40 --out {folder}")
    with opened(browser, f"{folder}/report.html") as page:
        check_wins(page.locator("section"), folder)
        check_hunts(page.locator("section"), folder)
        check_commands(page, folder)
    check_handouts(browser, folder)
    row = rows(f"{folder}/games.csv", round="7", starter=MARKUP)[0]
    pair = shlex.join(["--bot", MARKUP, "--bot", row["second"]])
    shell(f"fogbench replay {folder} --round 7 {pair} --html {folder}.html")
    with opened(browser, f"{folder}.html") as page:
        check_replay(page, row, filled)


def check_studies(browser: Browser, folder: str, game: str, spec: str) -> None:
    study = f"--quiet --game {game} --bot {shlex.quote(f'{MARKUP}={spec}')} --out {folder}"
    shell(f"fogbench exploit {study}-worst --hunts 2000")
    with opened(browser, f"{folder}-worst/report.html") as page:
        _, (_, shots, _, interval, _) = table(page.locator(".shots"))
        row = rows(f"{folder}-worst/exploit.csv")[0]
        same(f"{shots} {interval}", row, "worst_shots", "worst_low", "worst_high")
    shell(f"fogbench analyse {study}-lost --rounds 5 --samples 32")
    with opened(browser, f"{folder}-lost/report.html") as page:
        lines = table(page.locator(".phases"))
        for cells, row in zip(lines, rows(f"{folder}-lost/analysis.csv"), strict=True):
            same(f"{cells[1]} {cells[3]}", row, "shots_lost", "lost_low", "lost_high")
        replay = page.locator(".decisions a").first.get_attribute("href")
    with opened(browser, f"{folder}-lost/{replay}") as page:
        step = page.get_attribute("#advice", "data-step")
        require(page.input_value(".transport input") == step, "another move")
        require(page.locator(".chances .better").count() > 0, "no better move")


def main() -> None:
    os.chdir(sys.argv[1])
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            # Chromium's sandbox cannot start as root.
            chromium_sandbox=os.geteuid() != 0,
            args=["--disable-gpu", "--disable-quic"],
        )
        check_game(browser, "ships", SHIPS, ["parity:hider=edges", "density", "random"], 10)
        check_game(browser, "lap", LAP, ["sweep:hider=blocks", "entropy"], 16)
        check_studies(browser, "ships", SHIPS, "parity")
        check_studies(browser, "lap", LAP, "random")
    print("The report, the studies and the replays work in Chromium.")


if __name__ == "__main__":
    main()
