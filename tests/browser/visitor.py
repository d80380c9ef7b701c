"""Somebody at a real browser, who sees only the page."""

import asyncio
import contextlib
import time

from playwright.async_api import Error, expect

from kibitz_protocol.notation import transfer

READ_PILES = """() => Object.fromEntries([...document.querySelectorAll("[data-pile]")].map(
  (pile) => [
    pile.dataset.pile, [...pile.querySelectorAll("[data-card]")].map((card) => card.dataset.card)
  ]))"""

# The strip of a card that a fan leaves in view, and the centre of a pile or of its top card.
READ_POINTS = """([source, size, target, onTop]) => {
  const pile = (id) => document.querySelector(`[data-pile="${id}"]`);
  const cards = (id) => [...pile(id).querySelectorAll("[data-card]")];
  const from = (cards(source).at(-size) ?? pile(source)).getBoundingClientRect();
  const to = ((onTop && cards(target).at(-1)) || pile(target)).getBoundingClientRect();
  return [[from.x + from.width / 2, from.y + 4], [to.x + to.width / 2, to.y + to.height / 2]];
}"""

# Settles as soon as so many elements match, and the first of them holds the text.
APPEARS = """([selector, text, count]) => new Promise((resolve) => {
  const plain = (words) => words.replace(/[\\u200b\\u00ad]/g, "").trim().replace(/\\s+/g, " ");
  const there = () => {
    const found = document.querySelectorAll(selector);
    return found.length >= count && (!text || plain(found[0].textContent).includes(plain(text)));
  };
  if (there()) return resolve();
  new MutationObserver((_, observer) => {
    if (!there()) return;
    observer.disconnect();
    resolve();
  }).observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
})"""

NOTHING_WAITS = "() => !Object.keys(localStorage).some((key) => key.startsWith('kibitz.unsent'))"


class Visitor:
    def __init__(self, page, touchscreen):
        self.page = page
        self.errors = []
        self._touchscreen = touchscreen
        self._drags = 0
        self._touched_at = 0
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._hear)

    def _hear(self, line):
        # Chromium asks for this icon from the place where `leave` goes, which names none.
        expected = line.location["url"].endswith(("/favicon.ico", "/healthz"))
        if line.type == "error" and not expected:
            self.errors.append(line.text)

    def excuse_lost_link(self):
        """Forget the errors of whatever was on its way as the server went."""
        lost = ("WebSocket", "net::ERR_")
        self.errors[:] = [one for one in self.errors if not any(word in one for word in lost)]

    async def _appears(self, selector, text="", count=1):
        """Wait in the page for what is about to be asserted. This itself asserts nothing.

        After a quarter of a second, Playwright would look only twice a second.
        """
        with contextlib.suppress(Error, TimeoutError):  # The page may give way to another.
            async with asyncio.timeout(10):
                await self.page.evaluate(APPEARS, [selector, text, count])

    async def open(self, path):
        await self.page.goto(path)
        await self._appears("h1")
        await expect(self.page.locator("h1")).to_be_visible()

    async def another_tab(self, path, before=None):
        """`before` is given the page first."""
        tab = Visitor(await self.page.context.new_page(), None)
        tab.errors = self.errors
        if before:
            await before(tab.page)
        await tab.open(path)
        return tab

    async def leave(self):
        """Close the client and forget everything, staying on the server's origin."""
        await self.page.goto("/static/icon.svg")
        await self.page.evaluate("localStorage.clear()")
        await self.page.context.clear_cookies()
        self.errors.clear()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def pile(self, name):
        return self.page.locator(f'[data-pile="{name}"]')

    async def reads(self, text, within="body"):
        if isinstance(text, str):
            await self._appears(within, text)
        await expect(self.page.locator(within)).to_contain_text(text)

    async def confirm(self, name, verb):
        """Press a button, and then agree to the question that it asks."""
        await self.button(name).last.click()
        await self.page.get_by_role("dialog").last.get_by_role("button", name=verb).click()

    async def seated(self, cards=52):
        await self._appears(".play [data-card]", count=cards)
        await expect(self.page.locator(".play [data-card]")).to_have_count(cards)

    async def supply(self, deal, button):
        """Paste a deal into the open form, and send it."""
        await self.page.get_by_text("Paste a deal").click()
        await self.page.locator("textarea").fill(deal)
        await self.button(button).click()

    async def join(self, name, button="Join race"):
        await self.page.get_by_label("Your name").fill(name)
        await self.button(button).click()

    async def read_clock(self):
        """Notice at once that the server's clock has jumped, as a phone does on waking."""
        await self.page.evaluate("dispatchEvent(new Event('pageshow'))")

    async def piles(self):
        return await self.page.evaluate(READ_PILES)

    async def sees(self, piles):
        """Wait until the table shows exactly these piles."""
        await self.page.wait_for_function(
            f"""(wanted) => {{
              const piles = ({READ_PILES})();
              return Object.keys(wanted).every((id) => `${{piles[id]}}` === `${{wanted[id]}}`);
            }}""",
            arg=piles,
        )
        assert await self.piles() == {name: list(cards) for name, cards in piles.items()}

    async def settled(self):
        await self.page.locator('.board[data-settled="true"]').first.wait_for()

    async def points(self, source, target, size=1):
        self._drags += 1
        return await self.page.evaluate(READ_POINTS, [source, size, target, self._drags % 2])

    async def touch(self, kind, *fingers, gap=None):
        """The page is told that it came `gap` seconds after the last: by default, unhurriedly."""
        points = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(fingers)]
        gap = gap or (0.5 if kind == "Start" else 0.03)
        self._touched_at = (self._touched_at or time.time()) + gap
        await self._touchscreen.send(
            "Input.dispatchTouchEvent",
            {"type": f"touch{kind}", "touchPoints": points, "timestamp": self._touched_at},
        )

    async def tap(self, pile, size=1, gap=None):
        point, _ = await self.points(pile, pile, size)
        if self._touchscreen:
            await self.touch("Start", point, gap=gap)
            await self.touch("End")
        else:
            await self.page.mouse.click(*point)

    async def drag(self, source, target, size=1):
        start, end = await self.points(source, target, size)
        if self._touchscreen:
            await self.touch("Start", start)
            await self.touch("Move", end)
            await self.touch("End")
        else:
            await self.page.mouse.move(*start)
            await self.page.mouse.down()
            await self.page.mouse.move(*end)
            await self.page.mouse.up()

    async def play(self, move):
        if parts := transfer(move):
            await self.drag(*parts)
        elif move == "draw":
            await self.tap("stock")
        else:
            await self.button(move.capitalize()).click()


class Gate:
    """Stands between a page and the server's socket, to hold back or cut what the server says."""

    def __init__(self):
        self._held = None
        self._sockets = ()
        self.shut = False

    async def install(self, page):
        await page.route_web_socket("**/ws", self._connect)

    async def _connect(self, near):
        if self.shut:
            return await near.close()
        far = near.connect_to_server()
        self._sockets = near, far
        far.on_message(
            lambda text: near.send(text) if self._held is None else self._held.append(text)
        )

    def hold(self):
        self._held = []

    def release(self):
        held, self._held = self._held, None
        for text in held:
            self._sockets[0].send(text)

    async def cut(self, *, shut=False):
        """Close the socket, losing whatever was held back. While `shut`, no other opens."""
        self._held, self.shut = None, shut
        for socket in self._sockets:
            await socket.close()


async def go_offline(visitor, gate):
    await gate.cut(shut=True)
    await visitor.reads("Reconnecting")


async def come_back(visitor, gate):
    gate.shut = False
    await visitor.read_clock()
