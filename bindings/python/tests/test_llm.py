"""fogbench-llm against a mock server: through the engine, and one move at a time."""

import csv
import json
import os
import shlex
import signal
import subprocess
import sys
import threading
from itertools import count, product
from pathlib import Path
from random import Random
from statistics import fmean

import fogbench
import pytest
from fogbench.llm import describe
from fogbench.llm._answer import Illegal, read, response_format
from fogbench.llm._prompt import unstated
from model_server import Server, completion, error, playing_as, saying, turns_in, typewriter

SMALL = "classic:size=4x4,fleet=3+2"
LAP = "lap:size=4x4"
KEY = "sk-test-0123456789abcdef"
PATIENCE = 120
TRIES = 9


@pytest.fixture(autouse=True)
def environment(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    Path("work").mkdir()
    monkeypatch.chdir("work")


@pytest.fixture
def server():
    with Server() as server:
        yield server


def program(server, *options, before=None):
    """The command, which may run some Python `before` it starts."""
    script = f"{before}; import fogbench.llm; fogbench.llm.main()"
    start = [sys.executable, "-c", script] if before else ["fogbench-llm"]
    return [*start, "--model", "mock", "--base-url", server.url, *options]


def solo(command, game=SMALL, rounds=1, out="run"):
    flags = ["--game", game, "--rounds", str(rounds), "--seed", "1", "--out", out, "--each-hunt"]
    return ["solo", *flags, "--bot", f"m=exec:{shlex.join(command)}"]


def engine(*arguments, code=0):
    done = subprocess.run(
        ["fogbench", *arguments], capture_output=True, text=True, timeout=PATIENCE, check=False
    )
    assert done.returncode == code, done.stderr
    return done.stdout + done.stderr


def rows(name, out="run"):
    path = Path(out, f"{name}.csv")
    return list(csv.DictReader(path.read_text().splitlines(True))) if path.exists() else []


def usage(out="run"):
    return {row["name"]: float(row["total"]) for row in rows("usage", out)}


def shots(out="run"):
    return sum(int(hunt["shots"]) for hunt in rows("hunts", out))


def talk(command, *moves, game=SMALL, rules=None):
    """The replies to `hello` and to first moves with these fields."""
    game = fogbench.Game(game)
    hello = {"type": "hello", "game": game.name, "rules": game.rules | (rules or {})}
    first = {"type": "move", "turn": 1, "seed": 1, "last": None, "hunt": "a"}
    lines = "".join(json.dumps(line) + "\n" for line in [hello, *(first | it for it in moves)])
    done = subprocess.run(
        command, input=lines, capture_output=True, text=True, timeout=PATIENCE, check=True
    )
    assert KEY not in done.stdout + done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def hunt_of(game, turns=()):
    game = fogbench.Game(game)
    return fogbench.Hunt(game.name, game.rules, {}, Random(1), game.view(turns).turns)


def test_the_calls_are_the_moves_and_the_retries_and_a_finished_run_makes_none(server, tmp_path):
    server.model = saying("Hm.", "Final answer: Z-9")
    engine(*solo(program(server), rounds=2))
    calls = len(server.requests)
    assert calls == shots() + 2
    tokens = {"input_tokens": 100 * calls, "output_tokens": 7 * calls}
    assert usage() == {"calls": calls, "illegal": 2, **tokens}
    assert os.listdir() == ["run"]

    (tmp_path / "cache" / "fogbench").rename(tmp_path / "gone")
    engine("solo", "--out", "run", "--resume")
    assert "I go row by row." in engine("replay", "run", "--round", "0", "--bot", "m")
    assert len(server.requests) == calls


def test_a_killed_run_pays_again_only_for_the_calls_in_flight(server, tmp_path):
    engine(*solo(program(server, "--cache", str(tmp_path / "other")), rounds=2, out="whole"))
    server.requests.clear()
    all_wait, killed = threading.Barrier(3), threading.Event()

    def stall(prompt):
        if len(turns_in(prompt)) == 3 and not killed.is_set():
            all_wait.wait(PATIENCE)
            killed.wait(PATIENCE)
        return typewriter(prompt)

    server.model = stall
    arguments = solo(program(server, "--concurrency", "2"), rounds=2)
    with subprocess.Popen(["fogbench", *arguments, "--quiet"]) as run:
        try:
            all_wait.wait(PATIENCE)
        finally:
            run.send_signal(signal.SIGKILL)
    # The two calls get no answer until the resumed run has ended.
    server.model = typewriter
    engine(*arguments, "--resume")
    killed.set()
    assert len(server.requests) == shots() + 2
    for name in ("hunts", "solo", "usage", "notes"):
        assert rows(name) == rows(name, "whole") != []


def test_sixteen_hunts_wait_at_once(server):
    together, calls = threading.Barrier(16), count()

    def model(_):
        if next(calls) < 16:
            together.wait(PATIENCE)
        return ""

    server.model = model
    engine(*solo(program(server, "--concurrency", "16"), rounds=16))
    assert not together.broken and len(server.requests) == 32 * 3


def test_a_passing_rate_limit_is_waited_out(server):
    server.model = saying(*[error(429)] * 5)
    engine(*solo(program(server, "--concurrency", "1")))
    assert len(server.requests) == shots() + 5
    assert (usage()["calls"], usage()["illegal"]) == (shots(), 0)


@pytest.mark.parametrize(
    ("reply", "tries", "told"),
    [
        (error(429), TRIES, "lower --concurrency"),
        (error(500), TRIES, "answered 500 (it went wrong)"),
        (error(401, f"Incorrect key {KEY[:12]}***"), 1, "set OPENAI_API_KEY"),
        (error(404, "No model `mock`"), 1, "(No model `mock`); check --model"),
        (error(400, f"\x1b[2J{KEY}"), 1, "( [2J[key])"),
        ((200, {"error": "overloaded"}), 1, "sent no completion"),
    ],
)
def test_a_servers_trouble_pauses_the_run_and_is_not_scored(server, reply, tries, told):
    server.model = saying("Final answer: D-4", *[reply] * tries)
    said = engine(*solo(program(server, "--concurrency", "1")), code=2)
    assert told in said and KEY[:12] not in said
    assert len(server.requests) == 1 + tries
    assert rows("hunts") == rows("failures") == []

    engine("solo", "--out", "run", "--resume")
    assert [hunt["ending"] for hunt in rows("hunts")] == ["solved"] * 2
    assert usage()["calls"] == shots() == len(server.requests) - tries


def test_silence_is_retried_and_then_pauses(server):
    server.model = lambda _: server.closing.wait() and ""
    hasty = "import fogbench.llm._client as client; client.RETRIES = 1"
    command = program(server, "--timeout", "1", "--concurrency", "1", before=hasty)
    assert "raise --timeout" in engine(*solo(command), code=2)
    assert len(server.requests) == 2
    assert rows("hunts") == rows("failures") == []


def test_a_missing_package_pauses(server):
    command = program(server, before="import sys; sys.modules['openai'] = None")
    assert "extra `llm`" in engine(*solo(command), code=2)
    assert rows("hunts") == rows("failures") == []


@pytest.mark.parametrize(
    ("reply", "why"),
    [
        (completion(None), "it was empty"),
        (completion("Final answer: B-2", "length"), "it was cut off"),
        ("I shoot at B-2", 'no line that begins "Final answer:"'),
    ],
)
def test_three_illegal_replies_resign(server, reply, why):
    server.model = lambda _: reply
    engine(*solo(program(server)))
    assert [(hunt["ending"], hunt["shots"]) for hunt in rows("hunts")] == [("resigned", "0")] * 2
    assert rows("failures") == []
    assert usage()["calls"] == usage()["illegal"] == 6
    assert sorted(prompt.count(why) for prompt in server.prompts) == [0, 0, 1, 1, 2, 2]


@pytest.mark.parametrize(("game", "bot"), [(SMALL, "parity"), (LAP, "entropy")])
def test_the_prompt_tells_enough_to_play_well(server, game, bot):
    server.model = playing_as(bot, game)
    engine(*solo(program(server), game, rounds=2))
    assert [hunt["ending"] for hunt in rows("hunts")] == ["solved"] * 4
    assert usage()["illegal"] == 0


@pytest.mark.parametrize("moves", [None, 6])
def test_a_mock_of_parity_gets_its_grade_also_if_it_resigns_half_way(server, moves):
    game = "classic:size=5x5,fleet=3+2"
    server.model = playing_as("parity", game, moves)
    # One at a time, so that the mock's chance repeats.
    engine(*solo(program(server, "--concurrency", "1"), game, rounds=20))
    assert ("resigned" in {hunt["ending"] for hunt in rows("hunts")}) == bool(moves)
    server.requests.clear()
    engine("analyse", "run", "--bot", "m", "--seed", "1", "--out", "mock")
    assert server.requests == []

    engine("analyse", "--game", game, "--bot", "parity", "--seed", "2", "--out", "real")
    same = [move for move in rows("moves", "real") if not moves or int(move["turn"]) <= moves]
    lost = fmean(float(move["shots_lost"]) for move in same)
    [grade] = [grade for grade in rows("grades", "mock") if grade["measure"] == "lost_all"]
    assert float(grade["value_low"]) < lost < float(grade["value_high"]) < float(grade["random"])


def test_the_key_is_never_stored(server, tmp_path):
    server.model = lambda prompt: completion(f"{KEY} {typewriter(prompt)}", reasoning=KEY)
    assert KEY not in engine(*solo(program(server)))
    assert server.headers[0]["Authorization"] == f"Bearer {KEY}"
    stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert b"[key]" in stored and KEY.encode() not in stored


def test_the_key_goes_only_to_the_named_server(server, monkeypatch):
    with Server() as other:
        for name in ("OPENAI_BASE_URL", "http_proxy", "all_proxy"):
            monkeypatch.setenv(name, other.url)
        monkeypatch.setenv("no_proxy", "")
        server.model = saying((307, {}, ("Location", f"{other.url}/chat/completions")))
        assert "--base-url" in talk(program(server), {})[1]["pause"]
        assert (len(server.requests), other.requests) == (1, [])


def test_a_local_server_needs_no_key_and_a_garbled_one_is_not_shown(server, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY")
    assert talk(program(server), {})[1]["shot"] == [0, 0]
    monkeypatch.setenv("OPENAI_API_KEY", f"{KEY}\nmore")
    assert "OPENAI_API_KEY" in talk(program(server), {"hunt": "b"})[1]["pause"]


def test_the_cache_tells_hunts_apart_and_changes_no_reply(server, tmp_path):
    server.model = saying(completion("B-2, maybe", reasoning_content="Let me see."))
    _, paid, cached, other = talk(program(server), {}, {}, {"hunt": "b"})
    assert paid == cached != other and len(server.requests) == 3
    assert paid["usage"] == {"calls": 2, "illegal": 1, "input_tokens": 200, "output_tokens": 14}
    assert paid["note"].startswith("Let me see.\n\nB-2, maybe\n[Refused: it had no line")
    assert paid["note"].endswith("Final answer: A-1")

    for path in tmp_path.rglob("*.json"):
        path.write_text("")
    assert talk(program(server), {})[1] == other


def test_nothing_is_paid_for_that_cannot_be_cached(server):
    Path("file").touch()
    assert "--cache" in talk(program(server, "--cache", "file"), {})[1]["pause"]
    assert server.requests == []


def test_no_words_of_a_model_forfeit(server):
    server.model = saying("🚢" * 300_000 + "\ud83d\nFinal answer: \ud83d\0")
    engine(*solo(program(server)))
    assert usage()["illegal"] == 1


def test_options_reach_the_server(server):
    server.model = saying('{"answer": "B-3"}')
    command = program(server, "--schema", "--temperature", "0", "--max-tokens", "50")
    joined = {"turn": 3, "earlier": [{"shot": [0, 0], "answer": "miss"}]}
    joined["last"] = {"shot": [1, 0], "answer": "hit"}
    assert talk(command, joined)[1]["shot"] == [1, 2]
    [request] = server.requests
    assert (request["temperature"], request["max_completion_tokens"]) == (0, 50)
    choices = request["response_format"]["json_schema"]["schema"]["properties"]["answer"]["enum"]
    assert choices[:3] == ["C-1", "D-1", "A-2"] and len(choices) == 14


def test_the_version_holds_what_changes_play_and_hello_makes_no_call(server):
    def version(*options):
        [hello] = talk(program(server, *options))
        assert hello["costly"]
        return hello["version"]

    usual = version()
    assert version("--concurrency", "9", "--timeout", "5", "--cache", "elsewhere") == usual
    changes = ["--schema", "--temperature=1", "--max-tokens=9", f"--base-url={server.url}/2"]
    assert len({usual, *map(version, changes)}) == 5
    assert server.requests == []


def test_a_replaced_prompt_has_its_own_version_and_replies(server):
    def play(advice):
        Path("mine.py").write_text(
            "from fogbench.llm import describe, main\n"
            f"main(lambda hunt: describe(hunt) + {advice!r})"
        )
        return talk([sys.executable, "mine.py", *program(server)[1:]], {})[0]["version"]

    assert play("Be bold.") == play("Be bold.") != play("Be shy.")
    assert len(server.requests) == 2 and "Be shy.\n\nYou may think" in server.prompts[1]


def test_rules_without_words_pause_the_run(server):
    for rules, named in [({"sunk": "sung"}, "sunk=sung"), ({"mines": 2}, "mines=2")]:
        assert named in talk(program(server), {}, rules=rules)[1]["pause"]
    assert not server.requests
    assert unstated("mastermind", {}) == ["mastermind"]


def test_every_rule_changes_the_prompt():
    ships = product(
        ["size=6x6", "size=16x5"],
        ["fleet=3+2", "fleet=3+3"],
        ["touch=any", "touch=corners", "touch=none"],
        ["shape=straight", "shape=bent"],
        ["sunk=plain", "sunk=length", "sunk=cells", "sunk=none"],
        ["named=no", "named=yes"],
        ["hit=pass", "hit=again", "shots=salvo"],
    )
    laps = product(
        ["size=4x4", "size=4x6"], ["regions=2", "regions=4"], ["claims=fair", "claims=exact"]
    )
    specs = [f"classic:{','.join(it)}" for it in ships] + [f"lap:{','.join(it)}" for it in laps]
    specs = [spec for spec in specs if not ("sunk=none" in spec and "salvo" in spec)]
    assert len({describe(hunt_of(spec)) for spec in specs}) == len(specs)


def test_the_prompt_tells_a_ship_and_its_cells():
    prompt = describe(hunt_of("hasbro:sunk=cells", "A1 hit ship 4; A2 sunk a1 a2 ship 4"))
    assert "A-1: hit, ship 4\n2. A-2: sunk, a ship of size 2, on A-1 A-2, ship 4" in prompt


@pytest.mark.parametrize(
    ("game", "text", "move"),
    [
        (SMALL, "Not C-3.\n**Final Answer:** `b2`.\n", (1, 1)),
        (SMALL, "Final answer: C-3\nNo, wait.\nFinal answer:\nB-2\nGood luck!", (1, 1)),
        (SMALL, "Final answer: B-2 or C-3", "not one cell"),
        (SMALL, "Final answer: E-1", "not one cell"),
        (SMALL, "Final answer: A-1", "A-1 has already been shot"),
        (SMALL, "<think>Final answer: B-2</think>C-3", "no line"),
        (SMALL, "Final answer: claim aaa./bb../..../....", "not one cell"),
        (LAP, "Final answer: BC-2,3", (1, 1)),
        (LAP, "Final answer: AB-1,2", "already"),
        (LAP, "Final answer: DE-1,2", "not one window"),
        (LAP, "Final answer: Claim: 1122 / 1122/3344/3344", fogbench.Claim("1122/1122/3344/3344")),
        (LAP, "Final answer: claim 1212/1212/3344/3344", "connected"),
        (LAP, "Final answer: claim 1122/1122", "4 rows"),
    ],
)
def test_only_the_marked_answer_is_read(game, text, move):
    hunt = hunt_of(game, [("A1", "4000" if game == LAP else "miss")])
    if isinstance(move, str):
        with pytest.raises(Illegal, match=move):
            read(hunt, text, False, False)
    else:
        assert read(hunt, text, False, False) == move


def test_with_all_windows_shot_only_a_claim_is_left(server):
    tiny = "lap:size=2x2,regions=2"
    server.model = saying(*["Final answer: AB-1,2"] * 2, "Final answer: claim 11/22")
    engine(*solo(program(server, "--concurrency", "1"), tiny))
    assert rows("hunts")[0]["ending"] == "solved"
    assert "MOVE must be the word claim" in server.prompts[1]
    schema = response_format(hunt_of(tiny, [("A1", "2,2")]))["json_schema"]["schema"]
    assert schema["properties"]["answer"]["pattern"] == "^claim [1-2]{2}/[1-2]{2}$"
