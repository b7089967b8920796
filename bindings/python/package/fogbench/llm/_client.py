"""Calls to a server of the chat completions API. Only this file sees the key."""

from __future__ import annotations

import os
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import openai
from fogbot import Pause

RETRIES = 8
"""The client waits as long as the server asks, or else about 35 s in all."""
SHORTEST_SECRET = 6
"""A shorter key is a dummy for a local server, and blotting it out would spoil answers."""
CURES = {
    400: "check --model, and that the server takes your options and a prompt of this length",
    401: "set OPENAI_API_KEY to a key for this server",
    403: "check that OPENAI_API_KEY may use this --model",
    404: "check --model, and --base-url, which usually ends in /v1",
    429: "wait, lower --concurrency, or check your quota",
}


class Reply(NamedTuple):
    """What a model said."""

    text: str
    thoughts: str
    is_cut_off: bool
    input_tokens: int
    output_tokens: int


class Client:
    """One server. Whatever goes wrong is a `Pause`, since it says nothing of the model's play."""

    def __init__(self, base_url: str, timeout: float) -> None:
        self._key = os.environ.get("OPENAI_API_KEY", "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise Pause("OPENAI_API_KEY holds a character that no key has; set it again")
        url = urlsplit(base_url)
        self._server = url.netloc.rpartition("@")[2]
        # A redirect could take the key elsewhere, and a proxy could read it without TLS.
        http = openai.DefaultHttpxClient(follow_redirects=False, trust_env=url.scheme == "https")
        self._openai = openai.OpenAI(
            api_key=self._key or "none",
            base_url=base_url,
            timeout=timeout,
            max_retries=RETRIES,
            http_client=http,
        )

    def ask(self, request: dict[str, Any]) -> Reply:
        """The reply to the body of a request."""
        try:
            # Plain JSON, since the client's own types are not checked against what came.
            body = self._openai.post("/chat/completions", body=request, cast_to=object)
        except openai.APIStatusError as error:
            status = error.status_code
            # Servers quote parts of a wrong key.
            said = "the key is wrong or missing" if status == 401 else error.body
            usual = "give the new address as --base-url" if status < 400 else "try again later"
            raise self._pause(f"answered {status}", said, CURES.get(status, usual)) from None
        except openai.APITimeoutError:
            raise self._pause("timed out", "no reply", "try later, or raise --timeout") from None
        except (openai.OpenAIError, ValueError) as error:
            cure = "check that it runs, and --base-url"
            raise self._pause("failed", error.__cause__ or error, cure) from None
        try:
            return self._reply(body)
        except (LookupError, TypeError, ValueError, AttributeError):
            raise self._pause(
                "sent no completion", body, "check --base-url, or try later"
            ) from None

    def _reply(self, body: Any) -> Reply:
        choice, usage = body["choices"][0], body.get("usage") or {}
        message, ending = choice["message"], choice.get("finish_reason")
        if ending == "error":
            raise ValueError("a gateway's report of a failure")
        return Reply(
            self._clean(message.get("content") or message.get("refusal") or ""),
            self._clean(message.get("reasoning_content") or message.get("reasoning") or ""),
            ending in ("length", "content_filter"),
            int(usage.get("prompt_tokens") or 0),
            int(usage.get("completion_tokens") or 0),
        )

    def _pause(self, what: str, said: object, cure: str) -> Pause:
        said = said.get("message", said) if isinstance(said, dict) else said
        shown = "".join(c if c.isprintable() else " " for c in self._clean(str(said))[:300])
        return Pause(f"{self._server} {what} ({shown}); {cure}")

    def _clean(self, text: str) -> str:
        """Without the key, and without half a surrogate pair, which the engine could not read."""
        text = text.encode(errors="replace").decode()
        return text.replace(self._key, "[key]") if len(self._key) >= SHORTEST_SECRET else text
