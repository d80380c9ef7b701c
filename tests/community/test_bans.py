"""A ban takes a player's words down, and lifting it brings them back."""

import json

from kibitz_protocol.replies import Close
from tests.community.conftest import moderator_of
from tests.races.conftest import Races
from tests.support.cases import DEAD, WIN
from tests.support.duels import Duels


class Troll:
    """A player whose name and titles are in every kind of place."""

    async def arrive(self, club):
        self.club, races = club, Races(club)
        self.peer, self.ada = await club.player(name="Rude Name"), await club.player(name="Ada")
        peer, ada, self.id = self.peer, self.ada, self.peer.player["id"]
        self.duel = (await Duels(club).beat(peer, ada))[0].race
        self.past, (self.game, _) = await races.running(peer, ada, title="Rude race")
        await peer.play(self.game, WIN["moves"])
        await peer.ok("race.end", race=self.past)
        await club.inside.ranker.tick()
        await club.stock(count=3)
        self.rematch = (await ada.ok("race.rematch", race=self.past))["race"]["id"]
        self.open = await races.open(peer, ada, title="Rude open race")
        self.cup = await self._cup(peer, "Rude cup")
        self.adas_cup = await self._cup(ada, "Friday")
        await ada.ok("tournament.cohost", tournament=self.adas_cup, player=self.id)
        terms = {"variant": "klondike", "deal": WIN["deal"], "title": "Rude round"}
        await peer.ok("tournament.round", tournament=self.adas_cup, **terms)
        self.solo = await peer.start(DEAD)
        await ada.ok("follow", player=self.id)
        return self

    async def _cup(self, host, title):
        reply = await host.ok("tournament.create", title=title, audience="public")
        for one in (self.peer, self.ada):
            await one.ok("tournament.join", tournament=reply["tournament"]["id"])
        return reply["tournament"]["id"]

    async def places_with_his_words(self):
        races, cups = (self.duel, self.past, self.rematch, self.open), (self.cup, self.adas_cup)
        ada = self.ada.player["id"]
        paths = [
            *(f"{top}/{race}" for race in races[1:] for top in ("/race", "/api/races")),
            *(f"/api/tournaments/{cup}" for cup in cups),
            *(f"/game/{self.solo}", f"/api/games/{self.solo}", f"/api/games/{self.game}"),
            *(f"/api/races/{self.duel}", f"/api/races/{self.past}/standings.csv"),
            *(f"/tournament/{self.cup}", "/api/tournaments", "/api/players?name=rude"),
            *(f"/api/players/{self.id}", f"/api/players/{self.id}/games.jsonl"),
            *(
                f"/api/players/{ada}/{what}"
                for what in ("races", "tournaments", "ratings/klondike")
            ),
        ]
        shown = {path: (await self.club.get(path)).body.decode() for path in paths}
        for kind in ("lobby.watch", "following", "notices.watch"):
            shown[kind] = json.dumps(await self.ada.ok(kind))
        shown["rematch"] = json.dumps(await self.ada.ok("race.watch", race=self.rematch))
        return {place for place, text in shown.items() if "Rude" in text}, set(shown)


async def test_a_ban_takes_down_every_word_and_lifting_it_brings_them_back(any_club, mod):
    club, troll = any_club, await Troll().arrive(any_club)
    found, places = await troll.places_with_his_words()
    assert found == places

    (action,) = (await mod.ok("mod.ban", player=troll.id))["actions"]
    assert await troll.peer.closed() == Close.SIGNED_OUT
    assert (await troll.places_with_his_words())[0] == set()
    await troll.ada.push(
        "race", lambda push: (push["race"]["id"], push["race"]["title"]) == (troll.open, None)
    )
    lobby = await troll.ada.ok("lobby.watch")
    assert troll.open not in [race["id"] for race in lobby["races"]]
    assert (await Races(club).names(troll.past)) == ["Banned player", "Ada"]
    assert (await club.json(f"/api/tournaments/{troll.adas_cup}"))["tournament"]["cohosts"] == []
    assert (await mod.ok("player.watch", player=troll.id))["playing"]["game"] is None
    assert (await mod.ok("mod.ban", player=troll.id))["actions"] == []

    await mod.ok("mod.undo", action=action["id"])
    assert (await troll.places_with_his_words())[0] == places
    assert troll.open in [race["id"] for race in (await troll.ada.ok("lobby.watch"))["races"]]
    assert (await club.player(token=troll.peer.token)).player["name"] == "Rude Name"


async def test_a_ban_for_cheating_disqualifies_every_result_in_one_step(any_club, mod):
    club, troll, races = any_club, await Troll().arrive(any_club), Races(any_club)
    (single,) = (await mod.ok("mod.disqualify", game=troll.game))["actions"]
    daily, game = await races.enter_daily(troll.peer)
    await troll.peer.play(game, WIN["moves"][:5])

    ban, results = (await mod.ok("mod.ban", player=troll.id, disqualify=True))["actions"]
    assert (ban["kind"], results["kind"], results["contests"]) == ("ban", "disqualify", 2)
    assert [await races.names(one) for one in (troll.past, troll.duel, daily)] == [
        ["Ada"],
        ["Ada"],
        [],
    ]
    assert await Duels(club).rating(troll.ada) is None

    await mod.ok("mod.undo", action=results["id"])
    assert [len(await races.names(one)) for one in (troll.past, troll.duel, daily)] == [1, 2, 1]
    assert (await Duels(club).rating(troll.ada))["duels"] == 1
    await mod.ok("mod.undo", action=single["id"])
    assert await races.names(troll.past) == ["Banned player", "Ada"]


async def test_words_that_are_changed_during_a_ban_stay_hidden_until_it_is_lifted(club):
    mod, troll = await moderator_of(club), await club.player(name="Rude")
    race, player = await Races(club).open(troll, title="Rude race"), troll.player["id"]

    async def shown():
        found = await Races(club).get(race)
        return found["host"]["name"], found["title"]

    (ban,) = (await mod.ok("mod.ban", player=player))["actions"]
    await mod.ok("mod.rename", player=player, name="Polite")
    await mod.ok("mod.retitle", contest=race, title="Polite race")
    assert await shown() == ("Banned player", None)
    await mod.ok("mod.undo", action=ban["id"])
    assert await shown() == ("Polite", "Polite race")
