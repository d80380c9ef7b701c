"""Opens a club's pages in Chromium, and takes pictures of them."""

from base64 import b64decode, b64encode
from contextlib import AsyncExitStack

from playwright.async_api import expect

from tests.browser.conftest import PATIENCE_MS
from tests.browser.visitor import Visitor

from .palette import small_png

PHONE = {"has_touch": True, "is_mobile": True}
PHONE_SIZE = 393, 892
GAP_PX = 20
READ_PIXELS = """async (address) => {
  const image = await createImageBitmap(await (await fetch(address)).blob());
  const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
  canvas.drawImage(image, 0, 0);
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([canvas.getImageData(0, 0, image.width, image.height).data]));
  await new Promise((done) => { reader.onload = done });
  return [reader.result.split(",")[1], image.width];
}"""


def _address(picture):
    return f"data:image/png;base64,{b64encode(picture).decode()}"


class Camera(AsyncExitStack):
    """Use as `async with`, which closes every page that it opened."""

    def __init__(self, chromium, club):
        super().__init__()
        self._chromium, self._club = chromium, club

    async def _page(self, size, **options):
        context = await self._chromium.new_context(
            base_url=self._club.url,
            viewport={"width": size[0], "height": size[1]},
            reduced_motion="reduce",
            locale="en-GB",
            timezone_id="UTC",
            service_workers="block",
            **options,
        )
        self.push_async_callback(context.close)
        context.set_default_timeout(PATIENCE_MS)
        return await context.new_page()

    async def open(self, path, player=None, size=(1280, 720), **options):
        visitor = Visitor(await self._page(size, **options), None)
        if player:
            await visitor.leave()
            await visitor.page.evaluate(
                "(key) => { localStorage['kibitz.token'] = key }", player.token
            )
        await visitor.open(path)
        return visitor

    async def open_phone(self, path, player=None):
        return await self.open(path, player, PHONE_SIZE, **PHONE)

    async def shoot(self, visitor):
        """The window as a PNG, once it is at rest. The page is then closed."""
        page = visitor.page
        await page.wait_for_load_state("networkidle")
        await expect(page.locator('.board[data-settled="false"], .toast > *')).to_have_count(0)
        picture = await page.screenshot(animations="disabled")
        assert visitor.errors == [], visitor.errors
        await page.close()
        return picture

    async def draw(self, html, size):
        """A PNG of some HTML."""
        page = await self._page(size)
        await page.set_content(f"<!doctype html><body style='margin: 0'>{html}")
        return await page.screenshot()

    async def phones_in_a_row(self, pictures):
        width, height = PHONE_SIZE
        images = [f"<img src='{_address(one)}'>" for one in pictures]
        row = f"<div style='display: flex; gap: {GAP_PX}px'>{''.join(images)}</div>"
        return await self.draw(row, (len(pictures) * (width + GAP_PX) - GAP_PX, height))

    async def shrink(self, picture):
        """The same PNG with a small palette. Chromium decodes it, since Python can't."""
        page = await self._page(PHONE_SIZE)
        rgba, width = await page.evaluate(READ_PIXELS, _address(picture))
        return small_png(b64decode(rgba), width)
