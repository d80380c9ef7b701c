import html
import re

from tests.races.conftest import Races
from tests.races.test_secrets import SECRET
from tests.support.cases import WIN


async def test_the_page_is_asked_for_each_time_and_its_files_are_kept(club):
    page = await club.get("/game/any")
    assert page.headers["Cache-Control"] == "no-cache"
    links = re.findall(r'"(/static/[^"]+)"', page.body.decode())
    assert any(link.endswith("/game/fold.js") for link in links)
    for link in links:
        file = await club.get(link)
        assert (file.status, "immutable" in file.headers["Cache-Control"]) == (200, True)
    other = await club.get("/static/000000000000/main.js")
    assert (other.status, other.headers["Cache-Control"]) == (200, "no-cache")


async def test_a_link_unfurls_with_a_title_that_stays_text_and_no_card(club):
    ada = await club.player(name='"><b>Ada')
    race = await Races(club).open(ada, title="Friday & co")
    cup = (await ada.ok("tournament.create", title="The cup"))["tournament"]["id"]
    for path, title in {
        f"/game/{await ada.start(WIN)}": '"><b>Ada plays Klondike',
        f"/game/{await ada.start(WIN, audience='nobody')}": "Kibitz",
        f"/race/{race}": "Friday & co",
        f"/tournament/{cup}/screen": "The cup",
        "/daily/freecell": "The daily FreeCell race",
        "/race/nothing": "Kibitz",
        "/": "Kibitz",
    }.items():
        page = (await club.get(path)).body.decode()
        assert html.unescape(re.search('"og:title" content="([^"<>]*)">', page)[1]) == title
        assert not SECRET.search(page)
