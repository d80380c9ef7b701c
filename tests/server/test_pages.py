import html
import re

import aiohttp
import pytest
from pygments.lexers import JavascriptLexer
from pygments.token import Comment, Text
from yarl import URL

from kibitz_server.web import files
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


async def test_an_address_is_hinted_only_its_own_files(club):
    async def hinted(path):
        return set(re.findall(r'"/static/[\w-]+/([^"]+)"', (await club.get(path)).body.decode()))

    own = {"pages/screen.js", "screen/ladder.js", "css/screen.css"}
    assert own | {"net/link.js"} <= await hinted("/race/any/screen")
    assert not own & (await hinted("/") | await hinted("/race/any"))


async def test_answers_are_compressed_for_those_who_accept_it(club):
    for path in ("/", "/static/main.js", "/static/css/common.css", "/api/variants"):
        packed = await club.get(path, headers={"Accept-Encoding": "br, gzip;q=0.5"})
        assert int(packed.headers["Content-Length"]) < len(packed.body) * 0.6
        for refusal in ("identity", "gzip;q=0, br"):
            plain = await club.get(path, headers={"Accept-Encoding": refusal})
            assert (plain.body, plain.headers.get("Content-Encoding")) == (packed.body, None)
            assert "Accept-Encoding" in plain.headers["Vary"]


def tokens(script):
    """All but comments and spacing, as told by a lexer that understands nested templates."""
    found = JavascriptLexer().get_tokens(script)
    return [text for kind, text in found if kind not in Comment and kind not in Text]


def test_minifying_changes_no_token_of_any_script():
    scripts = {path.as_posix(): path.read_text("utf-8") for path in files.folder().rglob("*.js")}
    assert len(scripts) > 50
    for name, source in scripts.items():
        assert tokens(files.minify(source)) == tokens(source), name


@pytest.mark.parametrize("template", ["`a\n  // b\n  /* c */ d`", "`a${b ? ` on  ${c}` : ''}`"])
def test_minifying_leaves_a_template_string_whole(template):
    assert template in files.minify(f"// A remark.\nexport const text = {template};\n")


def test_no_media_query_is_a_range_which_safari_knows_only_from_16_4():
    query = re.compile(r"(?:@media|matchMedia\(|media=)[^{;\n]*")
    found = [
        one
        for body in files.read_once(files.folder()).values()
        for one in query.findall(body.plain.decode(errors="ignore"))  # Some are pictures.
    ]
    assert len(found) > 10
    assert [one for one in found if re.search(r"\([^()]*[<=>][^()]*\)", one)] == []


async def test_what_a_sentence_leaves_on_a_link_is_dropped(club):
    async def answer(path):
        url = URL(club.url + path, encoded=True)
        async with aiohttp.request("GET", url, allow_redirects=False) as response:
            return response.status, response.headers.get("Location"), response.content_type

    for path in ("/game/a1", "/race/a1/screen", "/tv", "/daily/spider-1suit?date=2030-06-01"):
        for stuck in (".", ")", ",", "%3E", "/", "/).", "%E2%80%9D!"):
            assert (await answer(path + stuck))[:2] == (302, path)
    for path in ("/daily", "/game/", "/tv/guide.", "//elsewhere.example/", "/race/a1/more"):
        assert await answer(path) == (404, None, "text/html")
    for path in ("/api/nothing", "/api/variants/", "/static/nothing.js"):
        assert await answer(path) == (404, None, "application/json")
