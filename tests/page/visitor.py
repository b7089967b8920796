"""A person at the page, with a finger on a phone and a mouse on a desktop."""

import json
import os
import subprocess
from pathlib import Path

import tomllib
from playwright.sync_api import expect

SCREENS = {
    "phone": {"viewport": {"width": 360, "height": 720}, "has_touch": True, "is_mobile": True},
    "desktop": {"viewport": {"width": 1280, "height": 860}},
}
# A tab's seeds are 1, 2, 3 and so on, so that a test always has the same games.
SEEDED = """{
    const draw = crypto.getRandomValues.bind(crypto);
    crypto.getRandomValues = (numbers) => numbers.length > 1 ? draw(numbers)
        : numbers.fill(sessionStorage.seeds = Number(sessionStorage.seeds ?? 0) + 1);
}"""
LEVELS = ["beginner", "casual", "strong", "expert", "learner"]


def fogbench(*arguments, stdin=""):
    command = ["fogbench", *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, text=True, check=True).stdout


def cell_name(x, y):
    return f"{chr(ord('A') + x)}-{y + 1}"


def cells_of(board):
    """Each cell of a board's text that is not water, with its sign."""
    rows = enumerate(board.split("/"))
    return [(cell_name(x, y), sign) for y, row in rows for x, sign in enumerate(row) if sign != "."]


def true_answer(board, shot, earlier):
    """The button for a shot at a board of Torpedó, or the regions of a window in LAP."""
    signs = dict(cells_of(board))
    if "," in shot:
        columns, rows = shot.split("-")
        return [f"region{int(signs[f'{x}-{y}']) - 1}" for x in columns for y in rows.split(",")]
    if shot not in signs:
        return ["miss"]
    ship = {cell for cell, sign in signs.items() if sign == signs[shot]}
    return ["sunk" if ship <= {shot, *earlier} else "hit"]


def inaccessible(page):
    """What axe finds."""
    page.evaluate(Path(os.environ["AXE"]).read_text(encoding="utf-8"))
    found = page.evaluate("axe.run()")["violations"]
    return [f"{it['id']}: {node['html']:.200}" for it in found for node in it["nodes"][:3]]


class Visitor:
    def __init__(self, context, address, screen):
        self.address, self.screen, self.faults = address, screen, []
        context.on("console", lambda message: self.faults.append(message.text))
        context.on("weberror", lambda error: self.faults.append(error.error.message))
        context.on("request", lambda it: self.own(it.url) or self.faults.append(it.url))
        self.page = context.new_page()
        self.page.add_init_script(SEEDED)
        self.page.goto(address)
        self.wait_for(".modes")

    def own(self, url):
        return url.removeprefix("blob:").startswith(self.address)

    def wait_for(self, selector):
        expect(self.page.locator(selector).first).to_be_visible()

    def touch(self, selector):
        target = self.page.locator(selector).first
        target.tap() if self.screen == "phone" else target.click()

    def press(self, name):
        self.touch(f'button[name="{name}"]')

    def spot(self, name):
        self.touch(f'.chief .spots [name="{name}"]')

    def text(self, selector):
        return self.page.locator(selector).first.text_content()

    def home(self):
        self.touch('a[href="#/"]:visible')
        self.wait_for(".modes")

    def choose(self, mode, game, level=None, **others):
        self.home()
        self.touch(f'a[href="#/new/{mode}"]')
        levels = {"level": LEVELS.index(level)} if level else {}
        for name, value in {"game": game, **levels, **others}.items():
            self.touch(f'input[name="{name}"][value="{value}"]')

    def begin(self, mode, game, level=None, **others):
        self.choose(mode, game, level, **others)
        self.press("start")
        self.wait_for(".table, .viewer")

    def begin_game(self, game, level):
        self.begin("play", game, level, board="screen")
        self.take_random_board()

    def take_random_board(self):
        self.press("random")
        self.wait_for(".verdict.sound")
        self.press("start")
        self.wait_for(".status")

    def kept(self):
        key = f"fogbench.game.{self.page.url.split('#/')[1].split('/')[1]}"
        return json.loads(self.page.evaluate("key => localStorage[key]", key))

    def sides(self):
        """The person's table in the saved game, and the rival's."""
        saved = tomllib.loads(self.kept()["saved"])
        return sorted([saved["starter"], saved["second"]], key=lambda it: it["name"] != "player")

    def is_my_turn(self):
        """Waits until it is, or until the game is over."""
        self.wait_for(".status .mine, .outcome")
        return self.page.locator(".outcome").count() == 0

    def shoot(self, shot):
        self.spot(shot)
        self.wait_for(f'.spots [name="{shot}"][aria-disabled="true"], .outcome')

    def hint(self):
        """The advised shot, or None if the board is certain."""
        self.press("hint")
        self.wait_for(".advice")
        _, colon, shot = self.text(".advice b").partition(": ")
        return shot if colon and "-" in shot else None

    def follow_hints(self, most=100):
        for _ in range(most):
            if not self.is_my_turn():
                return
            if shot := self.hint():
                self.shoot(shot)
            else:
                self.press("copy")
                self.press("claim")
                self.press("yes")
                self.wait_for(".outcome")

    def paint(self, board):
        cells = sorted(cells_of(board), key=lambda it: it[1])
        for at, (cell, sign) in enumerate(cells):
            if sign.isdigit() and (at == 0 or cells[at - 1][1] != sign):
                self.press(f"brush{int(sign) - 1}")
            self.spot(cell)

    def give_up(self):
        if self.is_my_turn():
            self.press("resign")
            self.press("yes")
        self.wait_for(".outcome")

    def download(self, path):
        with self.page.expect_download() as download:
            self.press("save")
        download.value.save_as(path)
        return path

    def open_file(self, path):
        self.home()
        with self.page.expect_file_chooser() as chooser:
            self.press("open")
        chooser.value.set_files(path)

    def finish_review(self):
        self.wait_for(".totals")
        expect(self.page.locator("progress")).to_have_count(0)

    def review(self):
        self.touch('a[href^="#/review/"]')
        self.finish_review()
