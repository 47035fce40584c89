"""A stand-in for the page, which speaks its protocol on a real socket and draws nothing."""

import asyncio
import secrets
from contextlib import suppress
from itertools import count

import aiohttp

from tests.waiting import until


class Refusal(Exception):
    pass


class Page:
    def __init__(self, link, device=None):
        self.origin, _hash, self.key = link.partition("/#")
        self.origin = self.origin.rstrip("/")
        self.device = device or secrets.token_urlsafe(24)
        self.parts, self.lines, self.received = {}, [], []
        self.refusal = None
        self._ids, self._answers = count(), {}
        self._http = self._reading = self.socket = None

    async def __aenter__(self):
        return await self.open()

    async def __aexit__(self, *exception):
        await self.close()

    async def open(self, *, reading=True, ssl=True, **hello):
        """Returns once it has been shown something, or refused."""
        self.parts, self.refusal, self._http = {}, None, aiohttp.ClientSession()
        self.socket = await self._http.ws_connect(
            f"{self.origin}/socket", origin=self.origin, ssl=ssl
        )
        await self.socket.send_json({"key": self.key, "device": self.device, **hello})
        if reading:
            self._reading = asyncio.create_task(self._read())
            await until(lambda: self.parts or self.refusal is not None)
        return self

    async def close(self):
        if self._reading is not None:
            self._reading.cancel()
            with suppress(asyncio.CancelledError):
                await self._reading
        if self._http is not None:
            await self._http.close()

    async def ask(self, do, **fields):
        number = next(self._ids)
        await self.socket.send_json({"do": do, "id": number, **fields})
        await until(lambda: number in self._answers or self.refusal is not None)
        answer = self._answers.get(number) or {"error": self.refusal}
        if "error" in answer:
            raise Refusal(answer["error"])
        return answer["value"]

    async def join(self, name):
        await self.ask("name", name=name)
        return self

    async def seated(self):
        return await until(lambda: self.parts.get("table"))

    async def play(self, move):
        await until(lambda: self.parts.get("status", {}).get("mine"))
        await self.ask("play", move=move, at=self.parts["at"])

    async def _read(self):
        async for message in self.socket:
            self.received.append(message.data)
            frame = message.json()
            parts = self.parts | frame.get("show", {})
            self.parts = {name: part for name, part in parts.items() if part is not None}
            self.lines = frame.get("log", self.lines) + frame.get("lines", [])
            self._answers |= {answer["id"]: answer for answer in frame.get("answers", ())}
            self.refusal = frame.get("refused")
