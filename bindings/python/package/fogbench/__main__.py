"""The `fogbench` command."""

import os
import signal
import sys

import fogbot

from . import _core


def main() -> int:
    """Runs the command that this process was started with, and returns its exit code."""
    # The command deals with Ctrl-C itself.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Started as a bot, as in `exec:fogbench serve`, it needs the stdout that the helper has taken.
    if sys.stdout is sys.stderr:
        os.dup2(fogbot._take_stdout().fileno(), 1)
    return _core.main(["fogbench", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
