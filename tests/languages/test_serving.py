"""Which language a request gets, and what the server sends in it."""

import html
import json
import re

import pytest
from structlog.testing import capture_logs

from kibitz_client.cli.options import Options
from kibitz_server.web.languages import Languages
from tests.languages import small
from tests.support.cases import WIN
from tests.support.club import LocalClub


@pytest.fixture
async def club(ready_sqlite_url, tmp_path_factory, monkeypatch):
    small.install(tmp_path_factory, monkeypatch)
    async with LocalClub(ready_sqlite_url) as running:
        yield running


async def fetch(club, path, accept="", cookie=""):
    headers = {"Accept-Language": accept, "Cookie": f"kibitz_language={cookie}"}
    return (await club.get(path, headers=headers)).body.decode()


def language_of(page):
    return re.search('<html lang="([^"]*)">', page)[1]


def preview(page, part):
    return html.unescape(re.search(f'"og:{part}" content="([^"<>]*)">', page)[1])


async def test_a_page_is_in_the_chosen_language_or_else_the_browsers_best(club):
    for accept, cookie, expected in [
        ("", "", "en"),
        ("DE-at", "", "de"),
        ("ja, pl-PL;q=0.8, de;q=0.7", "", "pl"),
        ("de;q=0.2,pl ; Q=0.9", "", "pl"),
        ("en-US,de", "", "en"),
        ("de;q=0, *", "", "en"),
        ("de;q=high, ../de, de;q=-1, ;;,=, pl;q=0.001", "", "pl"),
        ("de", "pl", "pl"),
        ("de", "en", "en"),
        ("de", "../pl", "de"),
    ]:
        assert language_of(await fetch(club, "/", accept, cookie)) == expected, (accept, cookie)
    assert {"Accept-Language", "Cookie"} < {*(await club.get("/")).headers["Vary"].split(", ")}


async def test_a_links_language_is_only_for_its_preview(club):
    ada = await club.player(name="{game}")
    page = await fetch(club, f"/game/{await ada.start(WIN)}?lang=de", "pl")
    assert (language_of(page), preview(page, "title")) == ("pl", "{game} spielt Klondike")
    page = await fetch(club, "/?lang=de")
    assert (language_of(page), preview(page, "description")) == ("en", small.AWKWARD)
    assert preview(await fetch(club, "/?lang=%00", "de"), "description") == small.AWKWARD

    cup = (await ada.ok("tournament.create", title="{game} cup"))["tournament"]["id"]
    await (member := await club.player()).ok("tournament.join", tournament=cup)
    await ada.ok("player.delete", name="{game}")
    await member.push("tournament", lambda push: push["tournament"]["title"] != "{game} cup")
    page = await fetch(club, f"/tournament/{cup}?lang=de")
    assert preview(page, "title") == "Turnier ohne Titel"
    assert preview(page, "description") == "A solitaire tournament, hosted by Gelöschte Person."


async def test_scripts_and_games_are_translated_and_the_rest_stays_english(club):
    main = re.search(r'"(/static/\w+-de/main\.js)"', await fetch(club, "/", "de"))[1]
    script = await fetch(club, main, "pl")
    assert f"t({json.dumps(small.AWKWARD)})" in script
    for fuzzy_empty_or_missing in (small.FUZZY, "Reconnecting…", "Your player has been deleted."):
        assert f't("{fuzzy_empty_or_missing}")' in script
    assert 't("Connected")' in await fetch(club, main.replace("-de", ""), "de")

    for query, name, label in (
        ("pl-PL", "Wolna komórka", "Kolumna 8"),
        ("x", "FreeCell", "Column 8"),
    ):
        variants = (await club.json(f"/api/variants?lang={query}"))["variants"]
        freecell = next(one for one in variants if one["id"] == "freecell")
        assert (freecell["name"], freecell["layout"]["piles"][-1]["label"]) == (name, label)

    refusals = await club.json("/api/refusals?lang=pl")
    forms = {one["reason"]: one["forms"] for one in refusals["wordings"]}
    assert forms["cell_holds_one"] == {"other": "Komórka mieści jedną kartę."}
    assert forms["cell_taken"] == {"other": "That cell isn't free."}
    nouns = {category: form.split()[-1] for category, form in forms["too_few_face_up"].items()}
    assert nouns == {"one": "karta.", "few": "karty.", "many": "kart.", "other": "kart."}


async def test_a_faulty_catalogue_is_logged_and_leaves_the_site_in_english(tmp_path):
    sound = 'msgid "Connected"\nmsgstr "Grün"\n'
    header = 'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=n/0;\\n"\n\n'
    faulty = {
        "de copy.po": sound.encode(),
        "pt-BR.po": sound.encode(),
        "de.po": sound.encode("latin-1"),
        "es.po": f"{sound}<<<<<<< HEAD\n".encode(),
        "fr.po": (header + sound).encode(),
    }
    (folder := tmp_path / "languages").mkdir()
    for name, content in (faulty | {"qqq.po": sound.encode()}).items():
        (folder / name).write_bytes(content)
    with capture_logs() as logged:
        languages = Languages(tmp_path)
        said = {tag: (await languages.get(tag)).say("Connected") for tag in languages.tags}
    assert said == dict.fromkeys(["en", "de", "es", "fr"], "Connected") | {"qqq": "Grün"}
    *errors, unknown = logged
    assert [one["file"] for one in errors] == [str(folder / name) for name in faulty]
    assert all(one["cause"] for one in errors) and unknown["language"] == "qqq"


@pytest.mark.parametrize(
    "path",
    ["game/a", "race/a", "race/a/show", "tournament/a", "daily/a?date=2030-06-01", "beat/a?key=k"],
)
def test_a_command_reads_a_link_that_names_a_language_as_it_does_without(path):
    link, kind, options = f"http://127.0.0.1:9/{path}", path.partition("/")[0], Options()
    shared = f"{link}{'&' if '?' in path else '?'}lang=de"
    for pasted in (shared, f"<{shared}>."):
        target = options.locate(pasted, kind)
        assert target == Options().locate(link, kind) and target[:2] == (kind, "a")
        assert options.address == "http://127.0.0.1:9"
