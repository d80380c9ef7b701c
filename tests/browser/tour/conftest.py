"""A tour of every page and dialog, on a narrow phone, in the pseudo-language."""

import os
from pathlib import Path

import pytest
import pytest_asyncio

from tests.languages import pseudo

AXE = Path(__file__).parents[1] / "node_modules/axe-core/axe.min.js"
INSPECT = Path(__file__).with_name("inspect.js")
USUAL_PX, DOUBLED_PX = 16, 32
LAID_OUT = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
TEXT_SIZE = "getComputedStyle(document.documentElement).fontSize"
HEIGHT = """Math.max(innerHeight, document.querySelector("dialog[open]")?.scrollHeight + 60
  || document.documentElement.scrollHeight)"""


class Tourist:
    """Names buttons and words in English, and finds them in the pseudo-language."""

    def __init__(self, visitor, devtools, faults, users_words):
        self.visitor, self.page = visitor, visitor.page
        self._devtools, self._faults, self._users_words = devtools, faults, users_words

    def button(self, english):
        return self.visitor.button(pseudo.stretched(english))

    async def reads(self, english, within="body"):
        await self.visitor.reads(pseudo.stretched(english), within)

    async def _set_text_size(self, pixels):
        await self._devtools.send("Page.setFontSizes", {"fontSizes": {"standard": pixels}})
        await self.page.evaluate(LAID_OUT)
        assert await self.page.evaluate(TEXT_SIZE) == f"{pixels}px"

    async def _save_picture(self, path, pixels):
        """The window is made tall enough, since Playwright's `full_page` resets the text's size."""
        window = self.page.viewport_size
        await self.page.set_viewport_size(window | {"height": await self.page.evaluate(HEIGHT)})
        await self._set_text_size(pixels)
        await self.page.screenshot(path=path)
        await self.page.set_viewport_size(window)

    async def inspect(self, place, also="[]"):
        """Note what axe finds, any English, and any words that are cut off at either text size.

        `also` is a script that lists more faults at each size.
        With `TOUR_PICTURES` set to a folder, it also saves a picture at each size.
        """
        page = self.page
        if not await page.evaluate("'inspect' in window"):
            await page.evaluate(f"{AXE.read_text()};{INSPECT.read_text()};null")
        faults = await page.evaluate("inspect.violations()")
        english = await page.evaluate("(given) => inspect.english(given)", self._users_words)
        faults += [f"English: {text}" for text in english]
        for pixels in (DOUBLED_PX, USUAL_PX):
            await self._set_text_size(pixels)
            faults += [f"{one} at {pixels} px" for one in await page.evaluate("inspect.spills()")]
            faults += [f"{one} at {pixels} px" for one in await page.evaluate(also)]
            if folder := os.environ.get("TOUR_PICTURES"):
                await self._save_picture(f"{folder}/{place}-{pixels}.png", pixels)
        self._faults += [f"{place}: {fault}" for fault in faults]


@pytest.fixture(scope="module", autouse=True)
def pseudo_language(tmp_path_factory):
    if not AXE.exists():
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("needs axe-core; install it with: npm install --prefix tests/browser")
    with pytest.MonkeyPatch.context() as patch:
        pseudo.install(tmp_path_factory.mktemp("languages"), patch)
        yield


@pytest_asyncio.fixture(loop_scope="module")
async def tour(browse):
    """Opens a phone as `browse` does. `words` are the names and titles that users gave.

    The test asserts that `tour.faults` is empty, so that one run lists them all.
    """

    async def tour(path, player=None, *, words=(), phone=True, **options):
        visitor = await browse(path, player, phone=phone, locale=pseudo.TAG, **options)
        devtools = await visitor.page.context.new_cdp_session(visitor.page)
        return Tourist(visitor, devtools, tour.faults, sorted(words, key=len, reverse=True))

    tour.faults = []
    return tour
