import itertools
import pickle

import fogbench
import pytest

SMALL = "classic:size=4x4,fleet=3+2"


def typewriter(hunt):
    return hunt.open_shots()[0]


def test_a_function_is_walked_and_its_worst_boards_end_in_the_last_cell(tmp_path):
    found = fogbench.exploit(SMALL, {"007": typewriter}, out=tmp_path / "weak")
    (row,) = found.summary
    assert (row["bot"], row["method"], row["hunts"], row["worst_shots"]) == (
        "007",
        "exact",
        264,
        16,
    )
    assert all(bad["shots"] == 16 and bad["board"][-1] != "." for bad in found.boards)
    again = fogbench.solo(SMALL, typewriter, f"listed:file={found.folder / 'worst.txt'}", rounds=5)
    assert again.solo[0]["mean_shots"] == 16
    assert pickle.loads(pickle.dumps(found)).summary == found.summary


def test_a_batched_function_is_searched_as_a_plain_one_is():
    batched = fogbench.batched(lambda views: views.masks().argmax(axis=1))
    bots = (typewriter, batched)
    plain, many = (fogbench.exploit(SMALL, bot, hunts=300, seed=1) for bot in bots)
    assert plain.boards == many.boards and plain.summary[0]["method"] == "search"


def test_knowing_a_hider_of_one_board_leaves_only_its_cells_to_shoot():
    (row,) = fogbench.exploit(SMALL, hider=lambda task: "aaa./..../..../..bb", hunts=100).summary
    assert (row["bot"], row["informed_shots"]) == ("posterior", 5)
    assert row["worth"] == row["blind_shots"] - 5 > 0


def test_a_function_loses_shots_against_density_and_none_against_itself():
    found = fogbench.analyse(SMALL, typewriter, rounds=10, samples=20, seed=1)
    assert found.summary[-1]["phase"] == "all" and found.summary[-1]["lost_low"] > 0
    assert found.table("moves")["move"][0] == "A-1" and "typewriter" in found.report()
    itself = fogbench.analyse(SMALL, typewriter, lambda hunt: typewriter(hunt), rounds=1, samples=3)
    assert {row["shots_lost"] for row in itself.records("moves")} == {0}


def test_a_function_that_caches_boards_is_refused() -> None:
    cache: list[set[fogbench.Cell]] = []

    def recall(hunt: fogbench.Hunt) -> fogbench.Cell:
        if not hunt.turns:
            cache.append(set())
        cache[-1] |= {turn.shot for turn in hunt.turns if turn.answer != "miss"}
        known = [cell for cell in hunt.open_shots() if cell in cache[-2:][0]]
        return hunt.random.choice(known or hunt.open_shots())

    with pytest.raises(ValueError, match="`recall` remembers boards"):
        fogbench.exploit("torpedo", recall)
    with pytest.raises(ValueError, match="`recall` remembers boards"):
        fogbench.analyse("torpedo", "density", recall)


@pytest.mark.parametrize(
    ("trouble", "raised", "hunts", "solve_rate"),
    [(KeyboardInterrupt, KeyboardInterrupt, 4, 1), (ZeroDivisionError, fogbench.BotError, 5, 0.8)],
)
def test_a_study_that_is_stopped_keeps_its_hunts(
    trouble: type[BaseException], raised: type[BaseException], hunts: int, solve_rate: float
) -> None:
    begun = itertools.count(1)

    def tires(hunt: fogbench.Hunt) -> fogbench.Cell:
        if not hunt.turns and next(begun) == 5:
            raise trouble
        return hunt.open_shots()[0]

    with pytest.raises(raised) as caught:
        fogbench.analyse(SMALL, tires)
    row = vars(caught.value)["study"].summary[-1]
    assert (row["hunts"], row["solve_rate"], row["partial"]) == (hunts, solve_rate, 1)


def test_bad_input_names_its_cure():
    with pytest.raises(ValueError, match="exactly one bot"):
        fogbench.exploit(SMALL, ["density", "parity"])
    with pytest.raises(TypeError, match="unknown setting `rounds`"):
        fogbench.exploit(SMALL, "density", rounds=5)
