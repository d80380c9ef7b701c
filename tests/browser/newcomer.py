"""A first visit, with nothing cached: what is fetched until a card shows, and how soon."""

import contextlib

MOST_BYTES, MOST_SECONDS = 110_000, 2
SLOW_LINK = {"latency": 150, "downloadThroughput": 1_600_000 / 8, "uploadThroughput": 750_000 / 8}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

# In the page, so that the driver's own delays aren't counted. It presses Play as it appears.
WATCH = """([card, play]) => {
  window.shown = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      const button = play && document.querySelector(".hero .button.primary");
      if (button) {
        play = false;
        button.click();
      }
      if (!document.querySelector(card)) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    });
    observer.observe(document, { childList: true, subtree: true });
  });
}"""


async def first_visit(browser, url, *, play=False, link=None, locale="en-GB"):
    """Until a card is painted: on the table, if it is to `play`.

    Bytes are those received, with their headers, of every request begun by then and of the socket.
    Service workers are allowed, as for any visitor, and their requests count too.
    """
    async with contextlib.AsyncExitStack() as stack:
        context = await stack.enter_async_context(await browser.new_context(**PHONE, locale=locale))
        page = await context.new_page()
        session = await context.new_cdp_session(page)
        requests, frames = [], []
        context.on("request", lambda request: requests.append(request))
        page.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))
        if link:
            await session.send("Network.enable")
            await session.send("Network.emulateNetworkConditions", {"offline": False} | link)
        card = ".play [data-card]" if play else ".face"
        await page.add_init_script(f"({WATCH})([{card!r}, {int(play)}])")
        await page.goto(url, wait_until="commit")
        seconds = await page.evaluate("shown") / 1000
        received = sum(len(frame.encode()) for frame in frames)
        shown_at = await page.evaluate("performance.timeOrigin") + 1000 * seconds
        # More is fetched after the card, and a slow driver has heard of some of that by now.
        heard = [request for request in requests if request.url.startswith("http")]
        sizes = {request: await request.sizes() for request in heard}
        fetched = [sizes[one] for one in heard if one.timing["startTime"] <= shown_at]
        received += sum(one["responseHeadersSize"] + one["responseBodySize"] for one in fetched)
        return {"requests": len(fetched) + 1, "bytes": received, "seconds": seconds}
