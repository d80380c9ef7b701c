"""Moderation and deletion when a request fails half way, is repeated, or meets another."""

import json
from functools import partial

import pytest

from kibitz_protocol.errors import Unavailable
from kibitz_server.community import moderation
from kibitz_server.players import accounts
from kibitz_server.store import follows, standings
from tests.community.conftest import everything_stored, moderator_of
from tests.community.test_own_data import export
from tests.races.conftest import Races
from tests.support.cases import DEAD, WIN

TERMS = {"variant": "klondike", "deal": WIN["deal"]}


async def act(mod, kind, **fields):
    (action,) = (await mod.ok(f"mod.{kind}", **fields))["actions"]
    return action["id"]


async def titles(club, *races):
    return [(await Races(club).get(race))["title"] for race in races]


@pytest.fixture
def fail_once(monkeypatch):
    """Makes one call of a function fail as the database would, after `spared` calls have worked."""

    def arrange(owner, name, spared=0):
        real, calls = getattr(owner, name), []

        def failing(*args, **kwargs):
            calls.append(None)
            if len(calls) == spared + 1:
                raise Unavailable("The database is down.", "database_down")
            return real(*args, **kwargs)

        monkeypatch.setattr(owner, name, failing)

    return arrange


async def test_a_retry_finishes_an_action_and_it_is_logged_once(club, monkeypatch, fail_once):
    monkeypatch.setattr(moderation, "CONTESTS_AT_ONCE", 1)
    mod, troll, races = await moderator_of(club), await club.player(name="Rude"), Races(club)
    race, (game,) = await races.running(troll, title="Rude race")
    twins, player = [await races.open(troll, title="Rude race") for _ in "ab"], troll.player["id"]

    async def retried(kind, **fields):
        await mod.refused("unavailable", f"mod.{kind}", **fields)
        await mod.ok(f"mod.{kind}", **fields)

    fail_once(moderation, "record")
    await retried("disqualify", game=game)
    fail_once(moderation, "record")
    await retried("retitle", contest=race, title="Fine")
    fail_once(moderation.words, "retitle", spared=1)
    await retried("retitle", contest=min(race, *twins), title="Finer")
    assert await titles(club, race, *twins) == ["Finer"] * 3
    for _its_reply_was_lost in range(2):
        await mod.ok("mod.rename", player=player)

    ban = await act(mod, "ban", player=player)
    real = club.inside.accounts.show_everywhere

    async def fail(player, latest=None):
        if latest is None:
            monkeypatch.setattr(club.inside.accounts, "show_everywhere", real)
            raise Unavailable("The database is down.", "database_down")

    monkeypatch.setattr(club.inside.accounts, "show_everywhere", fail)
    await retried("undo", action=ban)
    assert await titles(club, race, *twins) == ["Finer"] * 3
    log = (await club.json("/api/mod/log", mod.token))["actions"]
    kinds = ["moderator", "disqualify", "retitle", "retitle", "rename", "ban", "ban"]
    assert [one["kind"] for one in reversed(log)] == kinds


async def test_undoing_a_retitle_leaves_a_later_one(any_club, mod):
    race = await Races(any_club).open(await any_club.player(), title="Rude race")
    first = await act(mod, "retitle", contest=race, title="Fine")
    await act(mod, "retitle", contest=race, title="Finer")
    await act(mod, "undo", action=first)
    assert await titles(any_club, race) == ["Finer"]


async def test_undoing_puts_back_only_the_results_that_it_still_holds(club):
    mod, cheat, host, races = (
        await moderator_of(club),
        await club.player(name="Cheat"),
        await club.player(name="Host"),
        Races(club),
    )
    played = [await races.running(host, cheat) for _ in range(3)]
    (removed, _), (again, (_, game)), (plain, _) = played
    player = cheat.player["id"]
    _, results = (await mod.ok("mod.ban", player=player, disqualify=True))["actions"]
    await host.ok("race.remove", race=removed, player=player)
    await club.inside.moderation.disqualify(None, game, undo=True)
    await act(mod, "disqualify", game=game)
    await act(mod, "undo", action=results["id"])
    assert [len(await races.names(one)) for one in (removed, again, plain)] == [1, 1, 2]


@pytest.mark.parametrize("way", ["report", "rematch"])
async def test_nobody_elses_export_has_a_banned_players_words(club, way):
    mod, troll, ada = await moderator_of(club), await club.player(name="Rude"), await club.player()
    race = await Races(club).open(troll, ada, title="Rude race")
    await troll.ok("race.cancel", race=race)
    await club.stock(count=3)
    if way == "rematch":
        await ada.ok("race.rematch", race=race)
    await act(mod, "ban", player=troll.player["id"])
    if way == "report":
        await ada.ok("report", player=troll.player["id"], reason="name")
    assert b"rude" not in b"".join((await export(club, ada)).values()).lower()


async def test_an_export_has_the_titles_that_a_cohost_gave(club):
    host, bo = await club.player(), await club.player()
    cup = {"tournament": (await host.ok("tournament.create", title="Cup"))["tournament"]["id"]}
    await bo.ok("tournament.join", **cup)
    await host.ok("tournament.cohost", **cup, player=bo.player["id"])
    race = (await bo.ok("tournament.round", title="Final", **cup, **TERMS))["race"]["id"]
    line = json.loads((await export(club, bo))["race-titles.jsonl"])
    assert line == {"id": race, "title": "Final"}


async def test_what_a_deleted_player_leaves_can_still_be_reported_and_judged(club):
    mod, troll, ada = await moderator_of(club), await club.player(name="Zed"), await club.player()
    race, _ = await Races(club).running(troll, ada, title="Rude race")
    player = troll.player["id"]
    await troll.ok("player.delete", name="Zed")
    await ada.refused("not_found", "report", player=player, reason="name")
    for reason in ("title", "cheating"):
        await ada.ok("report", player=player, reason=reason, race=race)
    assert (await club.json(f"/api/mod/players/{player}", mod.token))["actions"]
    await act(mod, "dismiss", player=player, reason="cheating")
    retitle = await act(mod, "retitle", contest=race)
    assert (await club.json("/api/mod/reports", mod.token))["total"] == 0
    await act(mod, "undo", action=retitle)
    assert await titles(club, race) == ["Rude race"]


async def test_those_who_watch_a_deleted_players_game_see_it_end(club):
    zed, fan = await club.player(name="Zed"), await club.visitor()
    game = await zed.start(DEAD)
    await fan.ok("watch", game=game)
    await zed.ok("player.delete", name="Zed")
    assert (await fan.push("event", lambda one: one["kind"] == "ended"))["outcome"] == "resigned"
    assert b"Deleted" not in (await club.get(f"/player/{zed.player['id']}/tv")).body


async def test_what_is_stored_just_after_a_deletion_goes_too(club):
    zed, ada, inside = await club.player(name="Quixby"), await club.player(), club.inside
    race, _ = await Races(club).running(zed)
    await zed.ok("race.end", race=race)
    player, write = zed.player["id"], inside.database.write
    await zed.ok("player.delete", name="Quixby")
    # These are the writes of servers that haven't yet heard.
    await write(partial(standings.store_looks, race=race, looks=[(player, "qulxby")]))
    await write(partial(follows.add, follower=player, player=ada.player["id"], now=0, most=1))
    await inside.deletion.finish(await inside.accounts.change(player, lambda _: None))
    assert b"qulxby" not in await everything_stored(club)
    assert await inside.follows.followed(player) == []


@pytest.mark.parametrize("gone", ["banned", "deleted"])
async def test_a_connection_that_hasnt_yet_heard_gives_no_title(club, gone, monkeypatch):
    zed, inside = await club.player(name="Quixby"), club.inside
    monkeypatch.setattr(inside.accounts, "_tell", lambda account: None)
    if gone == "banned":
        await inside.moderation.ban(None, zed.player["id"])
    else:
        await inside.deletion.delete(zed.player["id"], by=None)
    for kind, terms in (("race.create", TERMS), ("tournament.create", {})):
        assert (await zed.ask(kind, title="Quixby's", **terms))["type"] == "error"


async def test_a_new_name_shows_in_an_old_tournament_that_is_still_open(club, monkeypatch):
    monkeypatch.setattr(accounts, "CONTESTS_AT_ONCE", 1)
    ada = await club.player(name="Ada")
    cup = (await ada.ok("tournament.create", title="League"))["tournament"]["id"]
    waiting = await Races(club).open(ada)
    for _ in range(8):
        club.clock.now += 1
        await ada.ok("race.cancel", race=await Races(club).open(ada))
    await ada.hello(token=ada.token, name="Bo")
    shown = (await club.json(f"/api/tournaments/{cup}"))["tournament"]
    assert (shown["host"]["name"], await Races(club).names(waiting)) == ("Bo", ["Bo"])


async def test_a_hosts_request_about_something_that_is_no_id_harms_nothing(any_club):
    host = await any_club.player()
    cup = (await host.ok("tournament.create", title="Cup"))["tournament"]["id"]
    race, _ = await Races(any_club).running(host)
    await host.ok("race.end", race=race)
    await any_club.inside.ranker.tick()
    await host.ok("tournament.cohost", tournament=cup, player="\0", cohost=False)
    for kind in ("race.cohost", "race.remove"):
        await host.refused("wrong_state", kind, race=race, player="\0")
