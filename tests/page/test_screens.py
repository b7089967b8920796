"""Every screen in every language. With PICTURES set to a folder, each is also saved there."""

import os

import pytest
from playwright.sync_api import expect
from visitor import SCREENS, fogbench, inaccessible

TITLES = {"en": "Find what", "hu": "Találd ki", "pl": "Odkryj"}
LOOKS = [
    (language, screen, ["light", "dark"][(at + other) % 2])
    for at, language in enumerate(TITLES)
    for other, screen in enumerate(SCREENS)
    # A longer word can break only a phone's layout.
    if screen == "phone" or language == "en" or "PICTURES" in os.environ
]
# Each element that sticks out of the screen, or whose text sticks out of it.
OVERFLOWING = """width => [...document.querySelectorAll("main :not(svg, svg *, .spots *), dialog")]
    .filter(it => !it.matches(".unseen, .move") && (it.getBoundingClientRect().right > width ||
        it.matches("button, a, label, dd") && it.clientWidth && it.scrollWidth > it.clientWidth + 1))
    .map(it => it.outerHTML.slice(0, 200))"""


def save_picture(page, name):
    if folder := os.environ.get("PICTURES"):
        page.screenshot(path=f"{folder}/{name}.png", full_page=True)


@pytest.mark.parametrize(("language", "screen", "scheme"), LOOKS)
def test_each_screen_fits_and_is_accessible(visit, language, screen, scheme):
    visitor = visit("site", screen, locale=language, color_scheme=scheme)
    page = visitor.page
    page.clock.set_fixed_time("2027-03-04T12:00")

    def look(name):
        save_picture(page, f"{language}-{screen}-{name}")
        faults = page.evaluate(OVERFLOWING, SCREENS[screen]["viewport"]["width"])
        faults += [word for word in ("undefined", "NaN") if word in page.inner_text("body")]
        visitor.faults += [f"{name}: {fault}" for fault in faults + inaccessible(page)]

    expect(page.locator("h1")).to_contain_text(TITLES[language])
    assert page.get_attribute("html", "lang") == language
    visitor.choose("play", "hasbro", "strong")
    look("setup")
    visitor.press("start")
    for cell in ("B-2", "C-2", "C-3"):
        visitor.spot(cell)
    visitor.wait_for(".verdict.faulty")
    look("place-ships")
    visitor.take_random_board()
    visitor.follow_hints(8)
    for cell in ("A-1", "J-10"):
        assert visitor.is_my_turn()
        visitor.shoot(cell)
    visitor.is_my_turn()
    visitor.hint()
    look("play-ships")
    visitor.press("rules")
    look("rules")
    visitor.press("no")
    visitor.give_up()
    look("outcome")
    visitor.review()
    visitor.press("move8")
    look("review-ships")
    visitor.press("mistake")
    look("retry")

    visitor.begin("play", "lap", "casual", board="screen")
    visitor.press("random")
    visitor.wait_for(".verdict.sound")
    look("place-regions")
    visitor.press("start")
    visitor.follow_hints(3)
    visitor.is_my_turn()
    visitor.paint("11/1/./......33")
    visitor.hint()
    look("play-regions")
    visitor.begin("daily", "lap:size=6x6")
    while shot := visitor.hint():
        visitor.shoot(shot)
    visitor.press("copy")
    visitor.press("claim")
    visitor.wait_for("dialog")
    look("claim")
    visitor.press("yes")
    visitor.wait_for(".outcome")
    look("daily")
    visitor.review()
    visitor.press("move3")
    look("review-regions")

    visitor.begin("play", "hasbro", "casual", board="paper")
    if visitor.is_my_turn() and not page.locator(".pad").count():
        visitor.shoot("A-1")
    visitor.wait_for(".pad")
    look("own-paper")
    visitor.begin("paper", "torpedo")
    for count, (cell, answer) in enumerate([("A-1", "sunk"), ("D-4", "hit"), ("D-3", "miss")]):
        visitor.spot(cell)
        visitor.press(answer)
        expect(page.locator(".log li")).to_have_count(count + 1)
    visitor.spot("B-1")
    visitor.press("hit")
    visitor.wait_for(".asking .faulty")
    look("paper-ships")
    visitor.begin("paper", "lap")
    for region in "001301":
        visitor.press(f"region{region}")
        page.wait_for_selector('.asking:not([aria-busy="true"])')
    look("paper-regions")
    for game in ("classic", "lap:size=6x6"):
        visitor.begin("watch", game, "strong", second=1)
        page.locator(".transport input").fill("9" if ":" in game else "41")
        expect(page.locator('.sheet[aria-busy="true"]')).to_have_count(0)
        look(f"watch-{game[:3]}")
    visitor.home()
    visitor.wait_for(".pictures svg")
    look("home")


@pytest.mark.parametrize(("width", "height"), [(360, 640), (640, 360)])
def test_a_small_phone_shows_the_board_with_what_comes_next(visit, width, height):
    visitor = visit("server", "phone", locale="hu", viewport={"width": width, "height": height})

    def in_sight(name, *selectors):
        visitor.page.evaluate("scrollTo(0, 0)")
        save_picture(visitor.page, f"{width}-{name}")
        for selector in (".chief .area", *selectors):
            expect(visitor.page.locator(selector).first).to_be_in_viewport(ratio=1)

    for game, key in [("torpedo", "sunk"), ("lap:size=6x6", "region0")]:
        visitor.begin("play", game, "casual", board="screen")
        in_sight(f"place-{game[:3]}", '[name="start"]')
        visitor.take_random_board()
        visitor.follow_hints(2)
        assert visitor.is_my_turn()
        in_sight(f"play-{game[:3]}", ".status .turn", '[name="hint"]')
        visitor.begin("paper", game)
        in_sight(f"paper-{game[:3]}", f'[name="{key}"]')


def test_the_language_follows_the_browser_until_another_is_chosen(visit):
    visitor = visit("server", locale="de-AT")
    expect(visitor.page.locator("h1")).to_contain_text(TITLES["en"])
    visitor.page.select_option("header select", "pl")
    expect(visitor.page.locator("h1")).to_contain_text(TITLES["pl"])
    visitor.page.reload()
    expect(visitor.page.locator("h1")).to_contain_text(TITLES["pl"])


@pytest.mark.parametrize(("game", "screen"), [("classic", "desktop"), ("lap", "phone")])
def test_a_replay_page_is_accessible(browser, tmp_path, game, screen):
    bots = ["--bot=random", "--bot=minimax"]
    fogbench("tourney", "--game", game, *bots, "--rounds=1", "--out", tmp_path / "run")
    fogbench("replay", tmp_path / "run", *bots, "--html", path := tmp_path / "replay.html")
    page = browser.new_page(**SCREENS[screen])
    page.goto(path.as_uri())
    page.locator(".transport input").fill("20")
    save_picture(page, f"replay-{screen}")
    assert inaccessible(page) == []
    page.close()
