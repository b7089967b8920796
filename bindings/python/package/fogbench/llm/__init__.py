"""A language model as a player: the program `fogbench-llm`. See docs/reference/language-models.md."""

from ._main import main
from ._prompt import describe

__all__ = ["describe", "main"]
