"""The system's Firefox, which Playwright can't drive, over WebDriver BiDi."""

import asyncio
import contextlib
import json
import os
import re
import signal

from websockets.asyncio.client import connect

from tests.support.process import until
from tests.support.programs import program

# It looks up no name, so none of its own services is called.
PREFERENCES = 'user_pref("network.proxy.type", 0); user_pref("network.dns.disabled", true);'
# It has no service workers, as on plain HTTP.
PREFERENCES += ' user_pref("dom.serviceWorkers.enabled", false);'


class Firefox:
    """One tab. `errors` holds its uncaught exceptions and console errors."""

    def __init__(self, socket):
        self._socket, self._tab, self.errors = socket, None, []

    async def _call(self, method, **params):
        await self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (message := json.loads(await self._socket.recv()))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    async def start(self):
        await self._call("session.new", capabilities={})
        await self._call("session.subscribe", events=["log.entryAdded"])
        self._tab = (await self._call("browsingContext.getTree"))["contexts"][0]["context"]

    async def open(self, url, first="() => {}"):
        """`first` runs before the page's own scripts."""
        await self._call("script.addPreloadScript", functionDeclaration=first)
        await self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    async def value(self, expression):
        answer = await self._call(
            "script.evaluate",
            expression=f"JSON.stringify(({expression}) ?? null)",
            target={"context": self._tab},
            awaitPromise=False,
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    async def wait_for(self, expression):
        with contextlib.suppress(TimeoutError):
            return await until(lambda: self.value(expression), 30)
        raise AssertionError((expression, self.errors, await self.value("document.body.innerText")))

    async def drag(self, *points):
        """Press the mouse at the first point, and let go at the last."""
        first, *rest = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in points)
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        mouse = {"type": "pointer", "id": "mouse", "actions": [first, down, *rest, up]}
        await self._call("input.performActions", context=self._tab, actions=[mouse])

    async def click(self, selector):
        box = await self.wait_for(f"document.querySelector({selector!r})?.getBoundingClientRect()")
        await self.drag((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))


@contextlib.asynccontextmanager
async def firefox(folder):
    path = program("firefox-esr", "firefox", install="sudo apt-get install firefox-esr")
    (folder / "user.js").write_text(PREFERENCES)
    log = folder / "firefox.log"
    with log.open("wb") as output:
        process = await asyncio.create_subprocess_exec(
            *(path, "--headless", "--no-remote", "--profile", folder),
            *("--remote-debugging-port", "0", "about:blank"),
            stdout=output,
            stderr=output,
            env=os.environ | {"HOME": str(folder)},
            process_group=0,
        )
    try:
        found = await until(lambda: re.search(r"BiDi listening on (\S+)\n", log.read_text()), 90)
        async with connect(f"{found[1]}/session", proxy=None) as socket:
            tab = Firefox(socket)
            await tab.start()
            yield tab
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        await process.wait()
