"""Whole games, advice and reviews, in both forms and on both screens."""

import csv
import re

import pytest
from playwright.sync_api import expect
from visitor import cell_name, cells_of, fogbench, true_answer

TORPEDO = "aa.b../a...c./..dd../e....f/....../..g..."
# The ships in the order of the fleet, which is the order of painting.
PAINTED = "aa.c../a...d./..bb../e....f/....../..g..."
LAP = "111222/111222/111222/333444/333444/333444"


def numbers(text):
    return [float(it) for it in re.findall(r"-?\d+(?:\.\d+)?", text.replace("−", "-"))]


def check_review(visitor, path):
    """The figures on the screen are those of `analyse`."""
    fogbench("analyse", path, "--quiet", "--out", folder := path.with_suffix(""))
    with open(folder / "moves.csv") as moves, open(folder / "analysis.csv") as phases:
        rows, total = list(csv.DictReader(moves)), list(csv.DictReader(phases))[-1]
    shown = visitor.page.locator(".judged tbody tr").all()
    for row, line in zip(rows, shown, strict=True):
        lost, _, luck = numbers(" ".join(line.locator("td").all_text_contents()))
        assert [lost, luck] == pytest.approx(
            [float(row["shots_lost"]), float(row["luck"])], abs=0.051
        )
    totals = visitor.page.locator(".totals dd").all_text_contents()
    expected, lost, margin, luck, _, shots = numbers(" ".join(totals))
    assert [lost, lost + margin] == pytest.approx(
        [float(total["shots_lost"]), float(total["lost_high"])], abs=0.11
    )
    assert expected + lost + luck == pytest.approx(shots, abs=0.21)


def test_battleship_is_the_game_of_the_binary(anyone, tmp_path):
    anyone.begin("play", "torpedo", "expert", board="screen")
    anyone.paint(PAINTED)
    anyone.wait_for(".verdict.sound")
    anyone.press("start")
    # Three shots in a row first, so that the review has something to find.
    for x in range(3):
        assert anyone.is_my_turn()
        anyone.shoot(cell_name(x, 2))
    anyone.follow_hints()
    (mine, _), kept = anyone.sides(), anyone.kept()
    assert mine["board"] == TORPEDO
    shots = "".join(f"{turn.split()[0]}\n" for turn in mine["moves"].split("; "))
    game = ["--game=torpedo", "--bot=planner", f"--board={TORPEDO}", f"--seed={kept['seed']}"]
    fogbench("play", *game, "--save", tmp_path / "played.toml", stdin=shots)
    path = anyone.download(tmp_path / "page.toml")
    assert path.read_text() == (tmp_path / "played.toml").read_text()
    assert ("player wins" in fogbench("replay", path)) == (anyone.text(".outcome h2") == "You win!")
    anyone.review()
    check_review(anyone, path)


def test_lap_with_pencil_claim_and_review(anyone, tmp_path):
    anyone.begin("play", "lap:size=6x6", "beginner", board="screen")
    anyone.paint(LAP)
    anyone.press("start")
    anyone.follow_hints(2)
    assert anyone.is_my_turn()
    anyone.press("brush2")
    for cell in ("A-1", "B-1", "C-1", "B-1"):
        anyone.spot(cell)
    anyone.press("brushnull")
    anyone.spot("C-1")
    assert anyone.kept()["pencil"][:3] == [2, None, None]
    anyone.hint()
    anyone.wait_for('[name="brushnull"][aria-pressed="true"]')
    anyone.press("claim")
    expect(anyone.page.locator(".below .faulty")).to_contain_text("first mark every cell")
    anyone.press("brushnull")
    anyone.spot("A-1")
    anyone.paint(anyone.sides()[1]["board"])
    anyone.press("claim")
    anyone.press("no")
    assert "claim" not in anyone.sides()[0]["moves"]
    anyone.press("claim")
    anyone.press("yes")
    expect(anyone.page.locator(".outcome h2")).to_have_text("You win!")
    path = anyone.download(tmp_path / "lap.toml")
    anyone.review()
    check_review(anyone, path)
    anyone.press("move2")
    expect(anyone.page.locator(".detail")).to_contain_text("was a guess")


@pytest.mark.parametrize(("game", "board"), [("torpedo", TORPEDO), ("lap:size=6x6", LAP)])
def test_help_on_paper_gives_the_advice_of_the_binary(anyone, tmp_path, game, board):
    anyone.begin("paper", game)
    shots = []
    while anyone.page.locator(".asking").is_visible():
        shots.append(anyone.text(".status b").split(": ")[1])
        for key in true_answer(board, shots[-1], shots):
            anyone.press(key)
        expect(anyone.page.locator(".log li")).to_have_count(len(shots))
        if len(shots) == 3:
            advice = fogbench("advise", "--game", game, stdin="\n".join(anyone.kept()["turns"]))
            assert f"Next: {anyone.text('.status b').split(': ')[1]} " in advice.splitlines()[-1]
    assert re.match("Every ship|The board is certain", anyone.text(".status b"))
    assert f" {len(shots)} shots" in fogbench("replay", anyone.download(tmp_path / "paper.toml"))
    anyone.press("undo")
    expect(anyone.page.locator(".log li")).to_have_count(len(shots) - 1)
    anyone.review()
    expect(anyone.page.locator(".judged tbody tr")).to_have_count(len(shots) - 1)


def test_a_contradiction_is_caught_and_a_mistake_can_be_tried_again(anyone):
    anyone.begin("paper", "torpedo")
    anyone.spot("A-1")
    anyone.press("sunk")
    anyone.wait_for(".log li")
    anyone.spot("B-1")
    anyone.press("hit")
    expect(anyone.page.locator(".asking")).to_contain_text("contradicts the others")
    assert anyone.kept()["turns"] == ["A-1 sunk"]
    anyone.press("miss")
    expect(anyone.page.locator(".log li")).to_have_count(2)
    for answer in ("hit", "sunk"):
        anyone.touch(".log button")
        anyone.press(answer)
        expect(anyone.page.locator(".log li")).to_have_text([f"A-1 {answer}", "B-1 miss"])
    anyone.review()
    anyone.press("move1")
    expect(anyone.page.locator(".detail")).to_contain_text("known in advance")
    assert numbers(anyone.text(".detail dd"))[0] == pytest.approx(1, abs=0.3)
    better = re.search(r"bot's (\S+)", anyone.text(".detail p"))[1]
    anyone.press("retry")
    expect(anyone.page.locator(".chief .better, .chief .figure")).to_have_count(0)
    anyone.spot(better)
    expect(anyone.page.locator(".detail h2")).to_contain_text(re.compile("Best|Good"))


@pytest.mark.parametrize(("game", "board"), [("torpedo", TORPEDO), ("lap:size=6x6", LAP)])
def test_a_board_that_is_only_on_paper(visit, game, board):
    visitor, asked = visit("site", "phone"), []
    visitor.begin("play", game, "expert", board="paper")
    hidden = {cell for cell, _ in cells_of(visitor.sides()[1]["board"])}
    # Water first, so that the bot is sure to finish.
    free = visitor.page.locator(".chief .spots button").evaluate_all(
        "all => all.map(it => it.name)"
    )
    free.sort(key=lambda shot: shot in hidden)
    has_undone = False
    while visitor.is_my_turn():
        question = visitor.page.locator(".asking h2").all_text_contents()
        if not question:
            visitor.shoot(next(it for it in free if it + " " not in visitor.sides()[0]["moves"]))
            continue
        if len(asked) == 3 and not has_undone:
            visitor.press("undo")
            expect(visitor.page.locator(".asking h2")).to_contain_text(asked.pop())
            has_undone = True
            continue
        shot = re.search(r"at (\S+)\. ", question[0])
        asked += [shot[1]] if shot else []
        for key in true_answer(board, shot[1], asked) if shot else ["true"]:
            visitor.press(key)
        left = f'.asking h2:not(:text-is("{question[0]}")), .status:has(.mine) ~ * .asking:empty'
        expect(visitor.page.locator(f"dialog, {left}").first).to_be_attached()
        if visitor.page.locator("dialog").count():
            visitor.press("yes")
            visitor.wait_for(".outcome")
    assert has_undone
    assert visitor.text(".outcome h2") == "You lose"
    assert visitor.sides()[0]["board"] == board


def test_a_ship_on_paper_keeps_the_name_that_the_person_gave_it(visit):
    visitor = visit("server")
    visitor.begin("play", "hasbro", "expert", board="paper")
    for ship, name in [(3, "submarine"), (2, "cruiser")]:
        while visitor.is_my_turn() and not visitor.page.locator(".pad").count():
            visitor.follow_hints(1)
        visitor.press(f"hit ship {ship}")
        expect(visitor.page.locator(".own .turn")).to_contain_text(name)


def test_a_shot_that_is_tapped_during_the_advice_gets_the_next_answer(visit):
    visitor, held = visit("server"), []
    visitor.begin("paper", "torpedo")
    visitor.page.route("**/ask", lambda route: held.append(route), times=1)
    visitor.press("miss")
    visitor.spot("C-4")
    visitor.press("sunk")
    held[0].continue_()
    visitor.wait_for(".log li")
    visitor.press("hit")
    expect(visitor.page.locator(".log li")).to_have_text(["A-1 miss", "C-4 hit"])


@pytest.mark.parametrize("game", ["classic", "russian", "hasbro", "salvo", "popgym", "lap"])
def test_each_other_preset_is_played_away_from_the_pages_thread(visit, game):
    visitor = visit("site")
    visitor.begin_game(game, "learner")
    visitor.follow_hints(6)
    visitor.give_up()
    assert [len(side["moves"].split("; ")) >= 5 for side in visitor.sides()] == [True, True]
    visitor.touch('a[href^="#/review/"]')
    visitor.wait_for(".judged tbody tr")
    # The function runs only in workers.
    assert len(visitor.page.workers) == 2


def test_learner_remembers_a_series(visit):
    visitor = visit("server")
    visitor.begin_game("torpedo", "learner")
    visitor.give_up()
    first = visitor.kept()
    visitor.press("again")
    visitor.take_random_board()
    second = visitor.kept()
    assert (second["memory"], second["series"]) == ([first["saved"]], first["series"])
    assert [first["starts"], second["starts"]] == [True, False]
    visitor.give_up()
    expect(visitor.page.locator(".outcome")).to_contain_text("won 0 and lost 2")
    visitor.choose("play", "torpedo", "learner")
    expect(visitor.page.locator('[name="start"]')).to_contain_text("(0:2)")
    visitor.press("anew")
    visitor.wait_for(".palette")
    assert visitor.kept()["memory"] == []
    visitor.choose("play", "torpedo", "learner")
    expect(visitor.page.locator('[name="start"]')).to_contain_text("(0:2)")


def test_the_daily_board_is_the_same_for_all_and_its_result_tells_nothing(visit):
    boards = []
    for form, day in [("server", "2027-03-05"), ("server", "2027-03-04"), ("site", "2027-03-04")]:
        visitor = visit(form, permissions=["clipboard-read", "clipboard-write"])
        visitor.page.clock.set_fixed_time(f"{day}T12:00")
        visitor.begin("daily", "torpedo")
        boards.append(visitor.sides()[1]["board"])
    assert boards[0] != boards[1] == boards[2]
    visitor.hint()
    for cell, _ in cells_of(boards[2]):
        visitor.shoot(cell)
    visitor.press("copy")
    expect(visitor.page.locator('[name="copy"]')).to_have_text("Copied")
    copied = visitor.page.evaluate("navigator.clipboard.readText()")
    assert copied == "fogbench · 2027-03-04\nTorpedó: solved in 10 shots · 1 hint"
    visitor.choose("daily", "torpedo")
    visitor.press("start")
    visitor.wait_for(".outcome")


def test_two_bots_play_by_themselves_and_the_winner_comes_last(anyone, tmp_path):
    anyone.begin("watch", "torpedo", "casual", second=3)
    expect(anyone.page.locator(".outcome")).to_be_hidden()
    anyone.wait_for(".chances .heat")
    anyone.press("speed")
    anyone.press("play")
    expect(anyone.page.locator(".move")).to_contain_text("3. Casual")
    anyone.press("play")
    anyone.press("last")
    winner = {"Winner: Casual": "parity", "Winner: Expert": "planner"}[anyone.text(".outcome h2")]
    assert f"{winner} wins" in fogbench("replay", anyone.download(tmp_path / "bots.toml"))


def test_boards_are_made_by_dragging_or_by_keys_and_illegal_ones_say_why(visit):
    visitor = visit("server")
    page, verdict = visitor.page, visitor.page.locator(".verdict")
    visitor.begin("play", "russian", "casual", board="screen")

    def drag(*cells):
        page.hover(f'[name="{cells[0]}"]')
        page.mouse.down()
        for cell in cells[1:]:
            page.hover(f'[name="{cell}"]')
        page.mouse.up()

    drag("A-1", "B-1", "B-2")
    expect(verdict).to_have_text("The ship at A-1 bends, but here ships are straight.")
    visitor.press("clear")
    drag("A-1", "B-1", "C-1", "D-1", "E-1")
    expect(verdict).to_have_text("16 cells to go.")
    drag("E-2", "F-2")
    expect(verdict).to_contain_text("E-2 and D-1 touch")
    expect(page.locator(".fault")).to_have_count(2)
    visitor.press("clear")
    # The small ships first, though the largest is in hand.
    for ship in (
        "A1",
        "C1",
        "E1",
        "G1",
        "A3 B3",
        "D3 E3",
        "G3 H3",
        "A5 B5 C5",
        "A7 B7 C7 D7",
        "E5 F5 G5",
    ):
        drag(*(f"{column}-{row}" for column, row in ship.split()))
    expect(verdict).to_have_text("The board is ready.")

    visitor.begin("play", "classic", "casual", board="screen")
    page.focus('[name="A-1"]')
    for key in ["Enter", "ArrowRight", "ArrowRight", "Space"]:
        page.keyboard.press(key)
    expect(verdict).to_have_text("The ship at A-1 is not joined to its cell C-1.")
    page.keyboard.press("Delete")
    expect(verdict).to_have_text("16 cells to go.")

    visitor.begin("play", "lap:size=6x6", "casual", board="screen")
    page.focus('[name="A-1"]')
    for row in ["211222", "111222", "111221", "333444", "333444", "333444"]:
        for key in [*(it for digit in row for it in (digit, "ArrowRight")), "Home", "ArrowDown"]:
            page.keyboard.press(key)
    expect(verdict).to_contain_text("F-3 is cut off from B-1")
    visitor.take_random_board()
    assert visitor.is_my_turn()
    for _ in range(2):
        page.keyboard.press("Tab")
    for key in ["ArrowDown", "ArrowRight", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator('[role="log"]')).to_contain_text("You: BC-2,3")
    expect(page.locator(':focus[name="BC-2,3"]')).to_have_attribute("aria-disabled", "true")
