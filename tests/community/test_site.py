"""The site's own name and address."""

import pytest
from pydantic import ValidationError
from websockets.exceptions import InvalidStatus

from kibitz_server.settings import Settings
from kibitz_server.web import address
from tests.support.cases import DEAD
from tests.support.club import LocalClub

PUBLIC = "https://cards.example.org"


async def test_the_name_is_text_in_the_page_the_manifest_and_previews(ready_sqlite_url):
    settings = {
        "site_name": 'Ada\'s "<b>" Club',
        "contact": "ada@example.org",
        "time_zone": "Europe/Paris",
    }
    async with LocalClub(ready_sqlite_url, **settings) as club:
        game = await (await club.player()).start(DEAD)
        escaped = "Ada&#x27;s &quot;&lt;b&gt;&quot; Club"
        for path in ("/", f"/game/{game}", "/nowhere"):
            page = (await club.get(path)).body.decode()
            assert (
                f"<title>{escaped}</title>" in page and f'og:site_name" content="{escaped}"' in page
            )
            assert "Kibitz" not in page and "<b>" not in page and "site-address" not in page
        assert (await club.json("/app.webmanifest"))["name"] == settings["site_name"]
        site = await club.json("/api/site")
        assert (site["name"], site["contact"], site["time_zone"]) == tuple(settings.values())
        assert (site["address"], site["database"]) == (None, "sqlite")


async def test_the_public_address_is_in_links_and_is_the_sites_own_origin(ready_sqlite_url):
    async with LocalClub(ready_sqlite_url, public_url="Cards.Example.org:443/") as club:
        assert (await club.json("/api/site"))["address"] == PUBLIC
        assert f'name="site-address" content="{PUBLIC}"' in (await club.get("/")).body.decode()
        ada = await (await club.visitor(origin=PUBLIC)).hello()
        with pytest.raises(InvalidStatus):
            await club.visitor(origin="http://cards.example.org")
        for origin, status in ((PUBLIC, 200), ("https://example.org", 403)):
            response = await club.get("/api/cookie", ada.token, "POST", {"Origin": origin})
            assert response.status == status


@pytest.mark.parametrize("url", ["https://example.org/cards", "ftp://example.org", "https://"])
def test_an_address_that_cant_be_the_sites_is_refused(url):
    with pytest.raises(ValidationError, match="with no path"):
        Settings(public_url=url)


async def test_only_a_page_on_localhost_is_given_the_rooms_address(club, monkeypatch):
    assert (await club.json("/api/site"))["address"] is None
    monkeypatch.setattr(address, "on_local_network", lambda _, port: f"http://10.0.0.7:{port}")
    port = club.settings["port"]
    for headers, given in [
        ({}, True),
        ({"Host": f"localhost:{port}"}, True),
        ({"Host": f"[::1]:{port}"}, True),
        ({"Host": "cards.example.org"}, False),
        ({"X-Forwarded-For": "192.0.2.1"}, False),
    ]:
        site = (await club.get("/api/site", headers=headers)).json
        assert site["address"] == (f"http://10.0.0.7:{port}" if given else None)
