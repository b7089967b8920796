"""A mock of the chat completions API on 127.0.0.1, and models for it to serve."""

import json
import re
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

import fogbench
from fogbench.llm._prompt import name_of


class Server(ThreadingHTTPServer):
    """Its `model` takes a prompt, and returns the words of a reply, or a status with a body."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.model = typewriter
        self.requests, self.headers = [], []
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    @property
    def prompts(self):
        return [request["messages"][-1]["content"] for request in self.requests]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        self.server.headers.append(self.headers)
        reply = self.server.model(request["messages"][-1]["content"])
        status, body, *headers = completion(reply) if isinstance(reply, str) else reply
        data = json.dumps(body).encode()
        usual = [("Content-Type", "application/json"), ("Content-Length", len(data))]
        # The caller may have been killed.
        with suppress(OSError):
            self.send_response(status)
            for header in [*usual, ("Retry-After-Ms", 1), *headers]:
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *_):
        pass


def completion(text, finish_reason="stop", **message):
    choice = {"message": {"content": text, **message}, "finish_reason": finish_reason}
    return 200, {"choices": [choice], "usage": {"prompt_tokens": 100, "completion_tokens": 7}}


def error(status, message="it went wrong"):
    return status, {"error": {"message": message}}


def turns_in(prompt):
    """The shots so far with their answers, as `Game.view` reads them."""
    turns = []
    for shot, answer in re.findall(r"^\d+\. (\S+): (.*)", prompt, re.MULTILINE):
        cells = [at for n, at in re.findall(r"(\d) in region (\d)", answer) for _ in range(int(n))]
        numerals = [["I", "II", "III", "IV", "V", "VI"][int(at) - 1] for at in cells]
        turns.append((shot, " ".join(numerals) or answer.replace(", a ship of size", "")))
    return turns


def typewriter(prompt):
    shot = re.search(r"Open shots: (\S+)", prompt)[1]
    return f"I go row by row.\nFinal answer: {shot}"


def saying(*replies):
    """Gives these replies in turn, and then plays as `typewriter`."""
    left = list(replies)
    return lambda prompt: left.pop(0) if left else typewriter(prompt)


def playing_as(bot, game, moves=None):
    """Plays as a shipped bot, from the prompt alone. After so many `moves` it is lost for words."""
    game, seeds = fogbench.Game(game), count()

    def model(prompt):
        turns = turns_in(prompt)
        if len(turns) == moves:
            return "I give up."
        move = game.view(turns).move(bot, seed=next(seeds))
        is_claim = isinstance(move, fogbench.Claim)
        return f"Final answer: {f'claim {move.board}' if is_claim else name_of(game.name, move)}"

    return model
