"""Games outlast reloads, other tabs, damage and the network."""

import json
from pathlib import Path

import pytest
from build_site import SITE
from page_speed import compressed_bytes, twins
from playwright.sync_api import expect
from visitor import Visitor, fogbench

# What the first page stored, which every later one must open. Never bring it up to date.
FORMAT_1 = Path(__file__).parent.parent / "fixtures" / "format-1" / "page-storage.json"
FILL_STORAGE = """for (let size = 1 << 23, key = 0; size > 0; )
    try { localStorage[key++] = "x".repeat(size) } catch { size >>= 1 }"""
FORBID_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("", "SecurityError") } })"""


def shots_shown(visitor, count):
    expect(visitor.page.locator(".chief .sign")).to_have_count(count)


@pytest.mark.parametrize("form", ["server", "site"])
def test_a_game_survives_a_reload_a_second_tab_and_a_closed_browser(visit, form):
    first = visit(form)
    first.begin_game("torpedo", "casual")
    first.follow_hints(2)
    first.page.reload()
    shots_shown(first, 2)
    second = Visitor(first.page.context, first.address, "desktop")
    second.touch(".kept a")
    for count, mover in enumerate([second, first, second], start=3):
        mover.follow_hints(1)
        shots_shown(first, count)
        shots_shown(second, count)
    second.begin("paper", "classic")
    second.press("miss")
    second.wait_for(".log li")
    assert first.is_my_turn()
    later = visit(form, storage_state=first.page.context.storage_state())
    expect(later.page.locator(".kept a")).to_have_count(2)
    later.touch(".kept li:last-child a")
    shots_shown(later, 5)
    assert later.kept() == first.kept()


def test_what_format_1_stored_opens_and_goes_on(visit):
    visitor, stored = visit("server"), json.loads(FORMAT_1.read_text(encoding="utf-8"))
    visitor.page.evaluate("stored => Object.assign(localStorage, stored)", stored)
    games = [json.loads(text) for key, text in stored.items() if ".game." in key]
    assert {game["kind"] for game in games} == {"play", "daily", "paper", "watch", "file"}
    for game in games:
        visitor.home()
        visitor.touch(f'a[href="#/game/{game["id"]}"]')
        visitor.wait_for(".table, .viewer")
        assert visitor.kept() == game
        if game.get("memory") and "saved" in game:
            visitor.follow_hints(1)
            assert visitor.is_my_turn()
            assert visitor.kept()["saved"] != game["saved"]


def test_damage_is_told_and_nothing_else_is_lost(visit, tmp_path):
    visitor = visit("site")
    page, alert = visitor.page, visitor.page.locator(".alerts")
    visitor.begin_game("torpedo", "casual")
    visitor.follow_hints(2)
    assert visitor.is_my_turn()
    kept = visitor.kept()
    saved = kept["saved"]
    for text, told in [
        (saved[: len(saved) // 2], "damaged"),
        (
            saved.replace(" miss", " sunk")
            .replace(" hit", " miss")
            .replace('moves = "', 'moves = "Z'),
            "damaged",
        ),
        ("\x89PNG\x00", "damaged"),
        ("", "damaged"),
        ("x" * 5_000_000, "damaged"),
        (saved.replace("format = 1", "format = 2"), "a later fogbench"),
        (saved.replace("size=6x6", "size=16x16"), "too large"),
    ]:
        (path := tmp_path / "game.toml").write_text(text)
        visitor.open_file(path)
        expect(alert).to_contain_text(told)
        visitor.press("close")
    broken = {
        "cut": json.dumps(kept)[:50],
        "typed": json.dumps({**kept, "id": "typed", "pencil": "none"}),
        "later": json.dumps({**kept, "id": "later", "format": 2}),
        "moves": json.dumps({**kept, "id": "moves", "saved": saved[:-9]}),
    }
    page.evaluate(
        "all => Object.assign(localStorage, all)",
        {f"fogbench.game.{it}": broken[it] for it in broken},
    )
    before = page.evaluate("({ ...localStorage })")
    page.reload()
    expect(page.locator(".kept p", has_text="damaged")).to_have_count(2)
    expect(page.locator(".kept p", has_text="a later fogbench")).to_have_count(1)
    visitor.touch('a[href="#/game/moves"]')
    expect(alert).to_contain_text("damaged")
    visitor.touch(f'a[href="#/game/{kept["id"]}"]')
    shots_shown(visitor, 2)
    assert page.evaluate("({ ...localStorage })") == before


def test_a_server_that_has_stopped_is_told_once_and_the_game_goes_on_later(visit):
    visitor, asked = visit("server"), []
    page = visitor.page
    visitor.begin_game("torpedo", "casual")
    visitor.follow_hints(1)
    assert visitor.is_my_turn()
    game = page.url
    page.route("**/ask", lambda route: asked.append(route.abort()))
    for address in (visitor.address + "#/", game):
        page.goto(address)
        expect(page.locator(".alerts")).to_contain_text("does not answer")
    assert page.url == game
    page.unroute("**/ask")
    page.reload()
    shots_shown(visitor, 1)
    assert len(asked) == 3
    visitor.faults[:] = [it for it in visitor.faults if "ERR_FAILED" not in it]


def test_a_browser_that_can_keep_nothing_says_so(visit):
    visitor = visit("server")
    page, alert = visitor.page, visitor.page.locator(".alerts")
    visitor.choose("paper", "torpedo")
    page.evaluate(FILL_STORAGE)
    visitor.press("start")
    expect(alert).to_contain_text("Delete some games")
    page.add_init_script(FORBID_STORAGE)
    page.reload()
    expect(alert).to_contain_text("allow this site to store data")


def test_a_file_of_the_binary_opens_for_review_and_its_names_stay_text(visit, tmp_path):
    name, path = "<img src=x id=injected>", tmp_path / "game.toml"
    game = ["--game=classic:size=7x5,fleet=3+2,hit=again,sunk=cells", "--bot=parity", "--seed=3"]
    fogbench("play", *game, "--save", path, stdin="a1\nc3\ne2\n")
    text = path.read_text().replace('"parity"', f'"{name}"')
    visitor = visit("server")
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        path.write_text(text, encoding=encoding, newline="\r\n")
        visitor.open_file(path)
        visitor.finish_review()
        expect(visitor.page.locator(".judged tbody tr")).to_have_count(3)
    expect(visitor.page.locator("main")).to_contain_text(name)
    expect(visitor.page.locator("#injected")).to_have_count(0)
    # The game is not over, so only the person's own fleet may show.
    visitor.touch('a[href^="#/game/"]')
    expect(visitor.page.locator('.hidden-board .hull:not([d=""])')).to_have_count(1)


def test_the_site_works_offline_and_can_be_installed(visit, site_host):
    visitor = visit("site", "phone")
    page = visitor.page
    page.evaluate("navigator.serviceWorker.ready")
    session = page.context.new_cdp_session(page)
    errors = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {it["errorId"] for it in errors} <= {"in-incognito"}
    assert json.loads(session.send("Page.getAppManifest")["data"])["display"] == "standalone"
    site_host.shutdown()
    site_host.server_close()
    session.send("Network.clearBrowserCache")
    page.reload()
    visitor.begin_game("torpedo", "expert")
    visitor.follow_hints(2)
    visitor.give_up()
    visitor.review()


def test_the_site_is_small_and_says_all_that_the_binary_says():
    assert compressed_bytes(SITE) <= 1_500_000
    with twins("fogbench", SITE) as both:
        for rules in both.ask("menu"):
            both.use_page(rules, remembered=2)
