import shlex

import orjson
import pytest

from kibitz_client.cli.records import _read_file
from kibitz_client.shared.review import explain
from kibitz_protocol import Review, codec
from tests.client.positions import LOST, before_a_lift, out_of_hints
from tests.support.cases import WIN


async def test_a_lost_game_is_reviewed_and_won_from_where_it_was_lost(ada):
    line = " ".join(LOST["moves"])
    played = await ada.run("play", "--deal", LOST["deal"], "--moves", line, typed="resign")
    assert "This game: practice." in played.out
    assert f"kibitz review {played.link()}" in played.err
    assert f'--deal "{LOST["deal"]}"' in played.err
    told = (await ada.run("review", f"<{played.link()}>.")).out.splitlines()
    assert told[:2] == ["Lost at move 14.", "Played: 2♠ from Waste to Tableau 5."]
    assert told[2].startswith("Would have won: draw ")
    assert "Seeing only what you saw, the adviser" in told[3]
    win, command = (one.partition(": ")[2] for one in told[4:])
    assert "Won in" in (await ada.run(*shlex.split(command)[1:], "--strict", typed=win)).out
    review = orjson.loads((await ada.run("review", played.id(), "--json")).raw)
    assert (review["lost_after"], review["line"]) == (14, win)


async def test_a_link_to_a_games_solution_replays_and_exports_the_solution(ada):
    line = " ".join(LOST["moves"])
    played = await ada.run("play", "--deal", LOST["deal"], "--moves", line, typed="resign")
    link = f"{played.link()}?solution"
    assert "Won in" in (await ada.run("replay", link)).out
    assert orjson.loads((await ada.run("export", link)).raw)["game"]["outcome"] == "won"


async def test_each_verdict_and_each_kind_of_luck_has_its_words(bo):
    game = await bo.start(deal=LOST["deal"], moves=" ".join(LOST["moves"]))
    await game.resign()
    review, solution = await bo.review(game.id), await bo.solution(game.id)
    layout = (await bo.variants())[0].layout
    for change, expected in [
        ({"hint": "draw", "hint_keeps_win": True}, "A bad move."),
        ({"hint": "waste-t5", "hint_keeps_win": False}, "Bad luck. Seeing only what you saw"),
        ({"hint": None, "hint_keeps_win": None}, "found no move that helps"),
        ({"hint": "draw", "hint_keeps_win": None}, "draw, which may or may not win"),
        ({"verdict": "never_winnable"}, "Never winnable"),
        ({"verdict": "still_winnable"}, "A win was still there"),
        ({"verdict": "unknown", "lost_after": 20}, "winnable at move 13 It was lost by move 20"),
        ({"verdict": "unknown", "lost_after": None}, "whether it could be won after that"),
        ({"verdict": "unknown", "winnable_after": 0, "line": "draw"}, "Winnable at the deal"),
        ({"verdict": "unknown", "searching": True}, "A larger search is still going on"),
        ({"verdict": "won", "odds": [0.5, 0.25, 1]}, "lowest after move 1, at 25%"),
    ]:
        found = explain(Review(**vars(review) | change), solution, layout, "you")
        assert expected in f"{found.title} {found.conclusion}"


async def test_strict_stops_at_a_refusal(ada, bo):
    refused = await ada.run("play", "--strict", typed="draw\nt1-t1\ndraw", status=1)
    assert "'t1-t1' was refused" in refused.err
    assert (await bo.record(refused.id())).game.moves == 1


async def test_with_no_way_forward_the_ways_on_are_offered_and_taken(ada, bo):
    game = await out_of_hints(bo)
    await ada.run("login", typed=bo.token)
    async with ada.at_console("play", "--resume", game.id) as console:
        console.type("hint")
        await console.expect("No way forward was found. Type undo, again for the same deal, new")
        console.type("again")
        await console.expect("Resigned after")
        await console.expect("t1: 2♣")
        console.type("resign")
        await console.expect("Type again for the same deal, new for a new deal, review, or quit.")
        console.type("new")
        await console.expect("0 home, 0 moves")
        console.type("quit")
    fresh, again, _ = await bo.games_of(bo.player.id)
    assert (fresh.custom, fresh.outcome, again.custom) == (False, None, True)


async def test_lockout_explains_a_choice_and_a_card_on_the_one_it_lifts_lifts(ada, bo):
    game, lift, slot = await before_a_lift(bo)
    glossary = next(one.glossary for one in await bo.variants() if one.id == "lockout")
    await ada.run("login", typed=bo.token)
    played = await ada.run("play", "--resume", game.id, "--strict", typed=f"waste-{slot}")
    assert glossary["hand"].text in played.out
    assert f"{lift}): {glossary['lift'].text}" in played.out
    assert (await bo.record(game.id)).events[-1].move == lift


async def test_a_spectator_is_told_the_odds(ada, bo):
    game = await bo.start(deal=WIN["deal"])
    odds = (await game.gallery()).state.odds
    watching = await ada.launch("watch", game.id)
    assert await watching.expect("Odds") == f"Odds: {odds:.0%}."
    for move in WIN["moves"]:
        await game.play(move)
    out = (await watching.result()).out
    assert "That was the last face-down card!" in out
    assert out.splitlines()[-1].startswith("Won in")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
async def test_a_record_is_read_as_verify_reads_it(bo, tmp_path, encoding):
    game = await bo.start(deal=WIN["deal"], moves="draw")
    record, path = await bo.record(game.id), tmp_path / "saved.json"
    path.write_text(codec.encode(record).decode(), encoding=encoding)
    assert _read_file(str(path)) == record


async def test_a_record_that_cant_be_read_has_its_cause_named(ada):
    assert "needs `format`" in (await ada.run("replay", "-", typed="{}", status=1)).err
