from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kibitz_client import KibitzError
from kibitz_client.address import origin
from kibitz_client.cli.options import Options, Target


@pytest.mark.parametrize(
    ("text", "target", "server"),
    [
        (" abc ", ("game", "abc"), None),
        ("https://Cards.example/game/abc#end", ("game", "abc"), "https://cards.example"),
        ("localhost:9000/race/r1/", ("race", "r1"), "http://localhost:9000"),
        ("cards.example/game/abc#end", ("game", "abc"), "http://cards.example"),
        ("http://[::1]:9/game/abc?x=/race/b", ("game", "abc"), "http://[::1]:9"),
    ],
)
def test_a_link_names_its_server(text, target, server):
    options = Options()
    assert (options.locate(text, "game", "race"), options.server) == (Target(*target), server)


@pytest.mark.parametrize("text", ["", "http://x/", "http://[/game/a", "http://x/daily/lockout"])
def test_what_names_no_game_is_refused(text):
    with pytest.raises(KibitzError):
        Options().locate(text, "game")


@given(
    server=st.sampled_from(["http://127.0.0.1:8000", "https://cards.example", "http://[::1]:9"]),
    kind=st.sampled_from(["game", "race", "tournament", "daily"]),
    name=st.from_regex(r"[0-9a-z]{1,24}(-draw1)?", fullmatch=True),
    tail=st.sampled_from(["", "/", "?from=chat", "/#top", "%3E"]),
    around=st.sampled_from(["{}", "<{}>", "({})", "“{}”", '"{}"', "(<{}>)", " {}"]),
    stop=st.sampled_from(["", ".", ",", ")", ").", "!", "?", "...", "\n"]),
)
def test_a_link_is_found_in_a_sentence(server, kind, name, tail, around, stop):
    options = Options()
    assert options.locate(around.format(f"{server}/{kind}/{name}{tail}") + stop, kind) == Target(
        kind,
        name,
    )
    assert options.server == origin(around.format(server) + stop) == server
    assert options.locate(around.format(name) + stop, kind) == Target(kind, name)


@pytest.mark.parametrize("form", ["{}", "<{}>.", "({})", "{}&from=chat", "{}#top", "{}%3E"])
def test_a_link_keeps_what_its_query_asks_for(form):
    def located(path):
        return Options().locate(form.format(f"https://cards.example{path}"), "game", "daily")

    assert located("/daily/spider?date=2030-06-01") == Target("daily", "spider", date(2030, 6, 1))
    assert located("/daily/spider?date=2030-06-01&by=p1").by == "p1"
    assert located("/game/abc?solution") == Target("game", "abc", solution=True)
    with pytest.raises(KibitzError, match="The link's date, 'soon', isn't a date"):
        located("/daily/spider?date=soon")


def test_a_link_to_beat_a_game_is_for_playing():
    link = "<https://cards.example/beat/abc?key=0f>."
    assert Options().locate(link, "game", "beat") == Target("beat", "abc", key="0f")
    with pytest.raises(KibitzError, match="Give it to: kibitz play"):
        Options().locate(link, "game")


def test_a_big_screens_link_is_its_races():
    assert Options().locate("https://cards.example/race/r1/screen.", "race") == Target("race", "r1")


@pytest.mark.parametrize("path", ["/cards", "/cards/", "/cards/ws", "/cards/game/abc"])
def test_kibitz_cant_live_under_a_path(path):
    with pytest.raises(KibitzError, match="can't live under a path such as '/cards/'"):
        Options(server=f"https://example.org{path}").address  # noqa: B018
