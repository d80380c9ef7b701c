import pytest

from kibitz_client import KibitzError
from kibitz_client.cli.options import Options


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
    assert (options.locate(text, "game", "race"), options.server) == (target, server)


@pytest.mark.parametrize("text", ["", "http://x/", "http://[/game/a", "http://x/daily/lockout"])
def test_what_names_no_game_is_refused(text):
    with pytest.raises(KibitzError):
        Options().locate(text, "game")
