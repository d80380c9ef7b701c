"""Who sees a race game's cards, and that nothing else gives them away."""

import json
import re

import pytest

from tests.support.cases import WIN, WINS

MOVES = WIN["moves"]
SECRET = re.compile(r'\b[A2-9TJQK][CDHS]\b|[♣♦♥♠]|"draw"|\b(waste|t\d)-[tf]\d|"salt"')


async def sees(club, viewer, game):
    """Whether the socket and HTTP, which must agree, show the viewer the game."""
    reply, response = (
        await viewer.ask("watch", game=game),
        await club.get(f"/api/games/{game}", viewer.token),
    )
    assert (reply.get("code"), response.status) in ((None, 200), ("sealed", 403))
    return response.status == 200


@pytest.mark.parametrize(
    ("boards", "allowed"),
    [("open", {"owner", "winner", "quitter", "visitor"}), ("sealed", {"owner", "winner"})],
)
async def test_who_sees_a_game_while_its_race_runs(club, races, boards, allowed):
    people = {name: await club.player() for name in ("owner", "rival", "winner", "quitter")}
    _, games = await races.running(*people.values(), boards=boards)
    await people["winner"].play(games[2], MOVES)
    await people["quitter"].ok("resign", game=games[3])
    people["visitor"] = await club.visitor()
    assert {name for name, one in people.items() if await sees(club, one, games[0])} == allowed
    listed = {game["id"] for game in (await people["visitor"].ok("lobby.watch"))["games"]}
    assert listed == (set(games[:2]) if boards == "open" else set())
    await people["owner"].ok("resign", game=games[0])
    await people["rival"].ok("resign", game=games[1])
    assert all([await sees(club, one, games[0]) for one in people.values()])


async def test_a_visitor_who_signs_in_as_a_rival_stops_seeing_cards(club, races):
    ada, bo, tab = await club.player(), await club.player(), await club.visitor()
    _, (game, _) = await races.running(ada, bo, boards="open")
    await tab.ok("watch", game=game)
    await tab.hello(token=bo.token)
    await ada.play(game, MOVES[:3])
    await tab.refused("sealed", "watch", game=game, since=99)
    assert not tab.events(game)


async def test_nothing_shows_a_sealed_card_or_move_or_a_future_deal(any_club, any_races):
    club = any_club
    ada, snoop = await club.player(name="Ada"), await club.player(name="Snoop")
    await club.stock(count=3)
    await snoop.ok("lobby.watch")
    race, game = await any_races.enter_daily(ada)
    await snoop.ok("race.watch", race=race)
    await ada.play(game, MOVES)
    await snoop.push("race", lambda push: "won" in str(push))
    for kind in ("watch", "hint", "resign"):
        await snoop.ask(kind, game=game)
    for seq in (1, 2, 999):
        await snoop.refused("sealed", "watch", game=game, since=seq)
        await snoop.refused("forbidden", "undo", game=game, seq=seq)
        for move in (MOVES[0], "t1-t2"):
            await snoop.refused("forbidden", "move", game=game, seq=seq, move=move)
    await snoop.ok("daily", variant="klondike")
    await snoop.ok("race.create", variant="klondike")
    said = [json.dumps(snoop.frames, ensure_ascii=False)]
    for path in (
        f"/api/games/{game}",
        f"/api/games/{game}/splits",
        f"/api/races/{race}",
        f"/api/races/{race}/standings.csv",
        f"/api/players/{ada.player['id']}",
        "/api/daily/klondike",
        "/api/daily/klondike?date=2030-06-02",
        "/api/daily/klondike/days?before=2031-01-01",
        "/metrics",
    ):
        said += [(await club.get(path, token)).body.decode() for token in (None, snoop.token)]
    assert not SECRET.findall("\n".join(said))
    own = await club.json(f"/api/games/{game}", ada.token)
    assert SECRET.search(json.dumps(own))
    assert own["reveal"] is None


async def test_by_default_a_rival_cant_watch_as_a_visitor(club, races):
    _, (game, _) = await races.running(await club.player(), await club.player())
    await (await club.visitor()).refused("sealed", "watch", game=game)


FREECELL = WINS["freecell"]


def disguised(deal):
    """With two columns of seven swapped, and the black suits too."""
    cards = deal.translate(str.maketrans("CS", "SC")).split()
    cards[0::8], cards[1::8] = cards[1::8], cards[0::8]
    return " ".join(cards)


async def racing_on(club, player, case):
    terms = {"variant": case["variant"], "deal": case["deal"], "hints": False}
    race = (await player.ok("race.create", **terms))["race"]["id"]
    await player.ok("race.join", race=race)
    await club.set_time((await player.ok("race.start", race=race))["race"]["starts_at"])
    return (await player.ok("race.join", race=race))["game"]["id"]


@pytest.mark.parametrize(
    "deal", [FREECELL["deal"], disguised(FREECELL["deal"])], ids=["as", "swap"]
)
async def test_an_entrants_copy_of_an_open_deal_gets_no_hint_or_review(any_club, deal):
    club, ada = any_club, await any_club.player()
    raced = await racing_on(club, ada, FREECELL)
    copy, other = [
        (await ada.ok("start", variant="freecell", **one))["game"]["id"]
        for one in ({"deal": deal}, {"number": 77})
    ]
    await ada.refused("forbidden", "hint", game=copy)
    assert (await ada.ok("hint", game=other))["move"]
    await ada.ok("resign", game=copy)
    for page in ("review", "solution"):
        for token in (ada.token, None):
            assert (await club.json(f"/api/games/{copy}/{page}", token, 403))["code"] == "sealed"
    await ada.ok("resign", game=raced)
    assert (await club.get(f"/api/games/{copy}/review")).status in (200, 202)


async def test_a_copy_of_a_deal_with_hidden_cards_confirms_no_guess(club):
    await racing_on(club, ada := await club.player(), WIN)
    copy = await ada.start(WIN)
    assert (await ada.ok("hint", game=copy))["move"]
    await ada.ok("resign", game=copy)
    assert (await club.get(f"/api/games/{copy}/review")).status in (200, 202)
