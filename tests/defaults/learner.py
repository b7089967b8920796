"""A random seeker that finishes a board which it knows, at once.

Its argument says where it keeps boards: `nowhere`, in `memory`, or in a `file`.
"""

import json
import sys
from pathlib import Path

import fogbot

PLACE, FILE = sys.argv[1], Path("boards.json")
stored = FILE.read_text().splitlines() if PLACE == "file" and FILE.exists() else []
known = [{tuple(cell) for cell in json.loads(line)} for line in stored]


def choose(hunt):
    hits = {turn.shot for turn in hunt.turns if turn.answer != "miss"}
    misses = {turn.shot for turn in hunt.turns} - hits
    if not hunt.turns:
        hunt.memory["fitting"] = known[::-1]
    fitting = [ships for ships in hunt.memory["fitting"] if hits < ships and not ships & misses]
    hunt.memory["fitting"] = fitting
    # Only with a few hits is a board that fits more than a coincidence.
    if len(hits) > 3 and fitting:
        return min(fitting[0] - hits)
    return hunt.random.choice(hunt.open_shots())


def end(hunt, ending):
    ships = {turn.shot for turn in hunt.turns if turn.answer != "miss"}
    if ending == "solved" and PLACE != "nowhere":
        known.append(ships)
        if PLACE == "file":
            with FILE.open("a") as file:
                file.write(json.dumps(sorted(ships)) + "\n")


fogbot.run("learner", choose=choose, end=end, watches_rival=True)
