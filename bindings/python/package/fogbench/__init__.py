"""Train, tune and judge bots for Battleship, Torpedó and LAP.

docs/guide/work-from-python.md is the guide, and docs/reference/python.md the reference.
"""

from importlib.util import find_spec

from fogbot import Cell, Claim, Hunt, Task, Turn

from ._bots import AnyBot, Bot, batched
from ._core import BotError, __version__
from ._game import Game, TrainingData, view
from ._results import Results
from ._runs import compare, solo, tourney
from ._studies import Study, analyse, exploit
from ._tuning import Tuned, tune
from ._views import Candidates, Outlook, View, Views

__all__ = [
    "AnyBot",
    "Bot",
    "BotError",
    "Candidates",
    "Cell",
    "Claim",
    "Game",
    "Hunt",
    "Outlook",
    "Results",
    "Study",
    "Task",
    "TrainingData",
    "Tuned",
    "Turn",
    "View",
    "Views",
    "__version__",
    "analyse",
    "batched",
    "compare",
    "exploit",
    "solo",
    "tourney",
    "tune",
    "view",
]

if find_spec("gymnasium"):
    import gymnasium

    gymnasium.register(
        "fogbench/Hunt-v0",
        entry_point="fogbench.gym:HuntEnv",
        vector_entry_point="fogbench.gym:HuntVectorEnv",
    )
