"""The site as an installed app, with a service worker and a server that really stops."""

import shutil

import pytest
from playwright.async_api import expect

from kibitz_server.web import files
from tests.browser.visitor import NOTHING_WAITS
from tests.support.cases import WIN
from tests.support.club import LocalClub
from tests.support.process import until

pytestmark = pytest.mark.asyncio(loop_scope="module")

# The folders of all that is cached, once a worker for this language has settled in.
KEPT = """async (language) => {
  const { active, installing, waiting } = (await navigator.serviceWorker.getRegistration()) ?? {};
  if (installing || waiting || active?.state !== "activated") return null;
  if (!active.scriptURL.endsWith(`=${language}`)) return null;
  const all = await Promise.all((await caches.keys()).map(async (name) =>
    (await (await caches.open(name)).keys()).map(({ url }) => new URL(url).pathname)));
  return [...new Set(all.flat().map((path) => path.split("/", 3).join("/")))];
}"""
GERMAN = 'msgid "No connection"\nmsgstr "Keine Verbindung"\n'


async def keeps_only(visitor, folder, language):
    session, workers = await visitor.page.context.new_cdp_session(visitor.page), {}
    session.on(
        "ServiceWorker.workerVersionUpdated",
        lambda news: workers.update({one["versionId"]: one["status"] for one in news["versions"]}),
    )
    await session.send("ServiceWorker.enable")

    async def settled():
        # If a request wakes the old worker as it hands over, Chromium makes the new one wait until
        # the old has long been idle. Stopping the old one spares that wait.
        by_status = {status: worker for worker, status in workers.items()}
        if {"installed", "activated"} <= by_status.keys():
            await session.send("ServiceWorker.stopWorker", {"versionId": by_status["activated"]})
        return await visitor.page.evaluate(KEPT, language) == [folder]

    await visitor.page.clock.run_for(4000)  # The page waits this long before it registers one.
    await until(settled, 30)
    await session.detach()


async def test_with_no_server_it_shows_the_waiting_moves_and_then_the_game(
    visit,
    ready_sqlite_url,
    tmp_path,
    monkeypatch,
):
    async with LocalClub(ready_sqlite_url, site_name="<Elm> Club") as club:
        player = await club.player()
        path = f"/game/{await player.start(WIN)}"
        ada = await visit(None, player, phone=True, base_url=club.url, service_workers="allow")
        page = ada.page
        await page.clock.install()
        await page.evaluate("""localStorage["kibitz.settings"] = '{"theme": "dark"}'""")
        await ada.open(path)
        await ada.seated()
        edition = (await club.get("/healthz")).headers["Kibitz-Edition"]
        await keeps_only(ada, f"/static/{edition}", "en")

        await club.stop()
        await ada.reads("Reconnecting")
        await ada.play("t3-f4")
        await ada.reads("1 move waiting to be sent", within=".prompt")
        await ada.play("draw")
        await ada.reads("2 moves waiting to be sent", within=".prompt")
        session = await page.context.new_cdp_session(page)
        await session.send("Network.clearBrowserCache")
        response = await page.reload()
        await ada.reads("2 moves are waiting")
        assert "default-src 'none'" in response.headers["content-security-policy"]
        await expect(page).to_have_title("No connection · <Elm> Club")
        await expect(page.get_by_role("listitem")).to_have_count(2)
        await expect(page.locator("html")).to_have_css("color-scheme", "dark")

        # The server comes back upgraded, with a new language.
        upgraded = shutil.copytree(files.folder(), tmp_path / "browser")
        (upgraded / "languages/de.po").write_text(GERMAN)
        monkeypatch.setattr(files, "folder", lambda: upgraded)
        await club.start()
        await ada.seated()
        await page.wait_for_function(NOTHING_WAITS)
        assert (await club.json(path.replace("/game/", "/api/games/")))["game"]["moves"] == 2
        newer = (await club.get("/healthz")).headers["Kibitz-Edition"]
        assert newer != edition
        assert newer in await page.evaluate("document.scripts[0].src")
        await keeps_only(ada, f"/static/{newer}", "en")

        await page.evaluate("document.cookie = 'kibitz_language=de; Path=/'")
        await ada.open("/about")
        await keeps_only(ada, f"/static/{newer}-de", "de")
        await club.stop()
        await ada.open("/")
        await ada.reads("Keine Verbindung", within="h1")
        await expect(page.locator("html")).to_have_attribute("lang", "de")
        await expect(page.get_by_role("heading", level=2)).to_have_count(0)
        await page.close()
        ada.excuse_lost_link()
