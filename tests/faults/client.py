"""A player's client, which retries everything and turns to the other server when one fails."""

import asyncio
import json
import time
from contextlib import suppress

import httpx

PAUSE = 0.2


class Client:
    def __init__(self, http, urls, player, ledger, luck):
        self.player = player
        self._http, self._urls, self._ledger, self._luck = http, [*urls], ledger, luck

    async def call(self, method, path, body=None, headers=None):
        """Return the first answer that is not a 5xx."""
        headers = self.player.headers | (headers or {})
        while True:
            # Now and then hang up early, not knowing whether the request took effect.
            patience = self._luck.uniform(0, 0.02) if self._luck.random() < 0.02 else 10
            began = time.monotonic()
            with suppress(httpx.TransportError):
                answer = await self._http.request(
                    method, self._url(path), json=body, headers=headers, timeout=patience
                )
                if answer.status_code < 500:
                    return answer
                self._note_failure(answer, time.monotonic() - began)
            await self._turn_to_the_other()

    async def must(self, method, path, body=None, headers=None):
        answer = await self.call(method, path, body, headers)
        assert answer.is_success, f"{method} {path} got {answer.status_code}: {answer.text}"
        return answer.json()

    async def follow(self, match):
        """Yield each message of a match's stream, resuming it whenever it breaks."""
        headers = dict(self.player.headers)
        while True:
            began, url = time.monotonic(), self._url(f"/matches/{match}/stream")
            with suppress(httpx.TransportError):
                async with self._http.stream("GET", url, headers=headers, timeout=60) as stream:
                    if stream.status_code != 200:
                        self._note_failure(stream, time.monotonic() - began)
                    async for message in _messages(stream):
                        headers["Last-Event-ID"] = message["id"]
                        yield json.loads(message["data"])
            await self._turn_to_the_other()

    def _url(self, path):
        return f"{self._urls[0]}/api/v1{path}"

    def _note_failure(self, answer, seconds):
        self._ledger.counts["503 answers"] += 1
        self._ledger.slowest_503 = max(self._ledger.slowest_503, seconds)
        self._ledger.check(
            answer.status_code == 503 and "Retry-After" in answer.headers,
            f"{answer.request.url} got {answer.status_code}, and not a 503 with Retry-After",
        )

    async def _turn_to_the_other(self):
        self._ledger.counts["retries"] += 1
        self._urls.reverse()
        await asyncio.sleep(PAUSE)


async def _messages(stream):
    fields = {}
    async for line in stream.aiter_lines():
        if line:
            name, _, value = line.partition(":")
            fields[name] = value.strip()
            continue
        if "data" in fields and "event" not in fields:
            yield fields
        fields = {}
