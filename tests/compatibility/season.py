"""Two days at a club, which leave something of everything that a server can store."""

from functools import partial
from unittest.mock import patch

from kibitz_server.store import presence, progress, reviews
from tests.duels.test_house_bot import begin, let_the_bot_play
from tests.server.test_deeper_reviews import undecided
from tests.server.test_devices import post
from tests.server.test_reviews import LOST, reviewed
from tests.support.cases import DEAD, WIN, WINS
from tests.support.days import Days
from tests.support.duels import Duels
from tests.tournaments.conftest import DAY, MOVES, Cup

NAMES = {"ada": "Ada 猫", "twin": "ada 猫", "bot": "=Bot", "rival_bot": "Rival Bot"} | {
    name.lower(): name for name in ("Bo", "Cy", "Di", "Mod", "Rude", "Cheat", "Gone")
}


def id_of(peer):
    return peer.player["id"]


class Season:
    """Its people are attributes, as `season.ada`.

    `records` names the games whose records are frozen, and `facts` what the tests go on with.
    """

    def __init__(self, club):
        self.club, self.days, self.duels = club, Days(club), Duels(club)
        self.people, self.records, self.facts = {}, {}, {}

    def __getattr__(self, name):
        return self.people[name]

    async def play(self):
        """The first day's games are packed, and the second's are rows."""
        for one, name in NAMES.items():
            self.people[one] = await self.club.player(name=name, bot=one.endswith("bot"))
        await self.alone()
        await self.daily()
        await self.live_race()
        await self.rated_duels()
        await self.days.close()
        await self.club.set_time("2030-06-02T18:00Z")
        while await self.club.inside.packer.pack_some():
            pass
        # A use is noted once a day, in the background, and must not happen among the questions.
        for person in self.people.values():
            await self.club.player(token=person.token)
        await self.ada.play(self.facts["unfinished"], MOVES[5:10], 6)
        self.records["redone"] = await self.with_redo(self.bo, WIN, MOVES[:8])
        await self.bo.ok("resign", game=self.records["redone"])
        await self.review()
        await self.tournament()
        await self.abandoned_race()
        await self.moderate()
        await self.unfinished_contests()
        await self.accounts()
        await self.days.score()

    async def with_redo(self, player, case, moves):
        game = await player.start(case)
        await player.play(game, moves[:1])
        await player.ok("undo", game=game, seq=2)
        await player.ok("redo", game=game, seq=3)
        await player.play(game, moves[1:], 4)
        return game

    async def host(self, host, case, *entrants, **terms):
        made = await host.ok("race.create", variant=case["variant"], deal=case["deal"], **terms)
        for player in entrants:
            await player.ok("race.join", race=made["race"]["id"])
        return made["race"]["id"]

    async def deal(self, race, *entrants):
        """The first of them starts it. Gives their games."""
        started = await entrants[0].ok("race.start", race=race)
        await self.club.set_time(started["race"]["starts_at"])
        return [(await one.ok("race.join", race=race))["game"]["id"] for one in entrants]

    async def alone(self):
        ada, records = self.ada, self.records
        for variant, case in WINS.items():
            records[variant] = await self.with_redo(ada, case, case["moves"])
        records["lost"] = await ada.start(DEAD, undo=False, audience="link")
        await ada.play(records["lost"], ["draw"] * 8)
        unfinished = self.facts["unfinished"] = await ada.start(WIN, key="unfinished")
        await ada.play(unfinished, MOVES[:5])
        undone = self.facts["undone"] = await ada.start(WIN, audience="nobody")
        await ada.ok("undo", game=undone, seq=await ada.play(undone, MOVES[:3]))
        await self.days.win_fresh(ada, 1500)

    async def daily(self):
        """A clean win, an unconfirmed one, a bot's, a hint, and two namesakes with no move."""
        self.records["daily"] = await self.days.win(self.ada)
        await self.days.win(self.bo, pace_ms=400)
        await self.days.win(self.bot, pace_ms=1)
        self.facts["cheated"] = await self.days.win(self.cheat, pace_ms=1)
        await self.cy.ok("hint", game=(game := await self.days.enter(self.cy)))
        await self.cy.ok("undo", game=game, seq=await self.cy.play(game, MOVES[:9]))
        for idle in (self.twin, self.gone):
            await self.days.enter(idle)

    async def live_race(self):
        ada, case = self.ada, WINS["spider-1suit"]
        terms = {"title": "Friday", "key": "friday", "boards": "open"}
        race = self.facts["race"] = await self.host(ada, case, ada, self.bot, self.di, **terms)
        await ada.ok("race.cohost", race=race, player=id_of(self.bot))
        await ada.ok("race.remove", race=race, player=id_of(self.di))
        await ada.ok("race.lock", race=race)
        resigned, self.records["race-timeout"] = await self.deal(race, ada, self.bot)
        self.records["race-resigned"] = resigned
        await ada.play(resigned, case["moves"][:12])
        await ada.ok("resign", game=resigned)
        await self.club.set_time(self.club.clock.now + 900_001)

    async def rated_duels(self):
        """Enough for a rating that isn't provisional; then a run that is taken, and the house."""
        duels, rivals = self.duels, [self.bo, self.cy, self.di, self.cheat, self.gone]
        for rival in rivals + rivals[:3]:
            await duels.beat(self.ada, rival)
        assert not (await duels.rating(self.ada))["provisional"]
        await duels.beat(self.bot, self.rival_bot)
        await duels.resign(await duels.alone(self.cy), moves=3)
        await duels.win(taker := await duels.alone(self.bo))
        self.records["duel"] = taker.game
        seat = await begin(self.club, self.di, pace="quick")
        await let_the_bot_play(self.club, 3, 900)
        await duels.win(seat)

    async def review(self):
        """A quick review, an undecided one, and one that is stored as a larger search's."""
        database, deep = self.club.inside.database, await self.bo.start(LOST)
        await self.bo.play(deep, LOST["moves"])
        await self.bo.ok("resign", game=deep)
        for game in (self.records["lost"], deep):
            await reviewed(self.club, game)
        (quick,) = await database.read(reviews.get, [deep])
        await database.write(partial(reviews.save, game=deep, review=quick.review, depth=1))
        await undecided(self.club, self.bo)

    async def tournament(self):
        cup = await Cup(self.club).open(audience="public", key="cup")
        hal = self.people["hal"] = cup.hal
        for member in (self.ada, self.bo, self.cy, self.di):
            await cup.ask(member, "join")
        await cup.ask(hal, "cohost", player=id_of(self.bo))
        await cup.start(first := await cup.round(title="First"))
        self.records["round-won"] = await cup.play(first, self.ada, len(MOVES))
        self.records["round-stopped"] = await cup.play(first, self.bo, 4, resign=False)
        await hal.ok("race.end", race=first)
        await cup.ask(self.cy, "leave")
        await cup.ask(hal, "remove", player=id_of(self.di))
        await cup.play(await cup.round(closes_at=self.club.clock.now + DAY), self.bo, 6)
        await cup.round(starts_at=self.club.clock.now + DAY)
        await hal.ok("race.cancel", race=await cup.round())
        await cup.ask(hal, "lock")
        over = (await hal.ok("tournament.create", title="Over"))["tournament"]["id"]
        await self.cy.ok("tournament.join", tournament=over)
        await hal.ok("tournament.end", tournament=over)

    async def abandoned_race(self):
        """An entrant starts it, since its host has gone."""
        race = await self.host(self.cy, WIN, self.di, late=True, hints=False, undo=False)
        await self.cy.ok("race.unwatch", race=race)
        for _last_seen_and_then_gone in range(2):
            await self.club.inside.contests.presence.tick()
            self.club.clock.now += 60_000
        await self.club.inside.contests.presence.tick()
        (game,) = await self.deal(race, self.di)
        await self.di.ok("resign", game=game)
        self.records["disqualified"] = game

    async def moderate(self):
        mod, rude, cheat = self.mod, id_of(self.rude), id_of(self.cheat)
        await self.club.inside.moderation.appoint(id_of(mod))
        races, cups = [], []
        for host in (self.rude, self.cheat):
            races.append(await self.host(host, WIN, title="A rude race"))
            made = await host.ok("tournament.create", title="A rude cup", audience="public")
            cups.append(made["tournament"]["id"])
        self.facts["hidden"] = {"player": cheat, "race": races[1], "tournament": cups[1]}
        report = partial(self.cy.ok, "report")
        await report(player=rude, reason="name")
        await report(player=rude, reason="title", race=races[0])
        await report(player=rude, reason="title", tournament=cups[0])
        await report(player=cheat, reason="cheating", game=self.facts["cheated"])
        await report(player=id_of(self.bo), reason="name")
        await mod.ok("mod.rename", player=rude, name="Polite")
        await mod.ok("mod.retitle", contest=races[0], title="A race")
        await mod.ok("mod.retitle", contest=cups[0], title="A cup")
        await mod.ok("mod.dismiss", player=id_of(self.bo), reason="name")
        (slip,) = (await mod.ok("mod.disqualify", game=self.records["daily"]))["actions"]
        await mod.ok("mod.undo", action=slip["id"])
        for game in (self.facts["cheated"], self.records["disqualified"]):
            await mod.ok("mod.disqualify", game=game)
        self.facts["ban"] = (await mod.ok("mod.ban", player=cheat))["actions"][0]["id"]
        await self.gone.ok("player.delete", name="Gone")
        await report(player=id_of(self.twin), reason="name")
        await report(player=id_of(self.bo), reason="cheating", game=self.records["duel"])

    async def unfinished_contests(self):
        await self.club.stock(WINS["spider-1suit"], count=3)
        rematch = (await self.ada.ok("race.rematch", race=self.facts["race"]))["race"]["id"]
        await self.ada.ok("race.join", race=rematch)
        await self.days.win(self.ada)
        await self.duels.resign(run := await self.duels.alone(self.di), moves=3)
        self.facts |= {"rematch": rematch, "run": run.race}

    async def accounts(self):
        ada, club = self.ada, self.club
        await ada.ok("preferences", audience="link", language="de")
        for followed in (self.bo, self.bot):
            await ada.ok("follow", player=id_of(followed))
        phone = await club.player(code=(await ada.ok("pair"))["code"], device="Phone")
        key = (await ada.ok("key.create"))["key"]
        tablet = await club.player(key=key, device="Tablet")
        _, cookie = await post(club, ada.token, query="?device=Safari")
        self.facts |= {"paired": [phone.token, tablet.token], "key": key, "cookie": cookie.value}
        self.facts["code"] = await club.inside.moderation.issue_code(id_of(self.bo))

    async def interrupt(self, copy):
        """Call `copy` at a moment at which a server might die: somebody seeks a duel, one race is
        counting down, and another has actions that are yet to be tallied.
        """
        case, entrants = WINS["spider-1suit"], [self.bo, self.cy, self.di]
        race = await self.host(self.bo, case, *entrants, audience="link")
        hasty, steady, hinted = await self.deal(race, *entrants)
        # Only servers that share PostgreSQL write this, so it is written here as one would.
        seats = {(race, id_of(self.bo)): self.club.clock.now}
        report = partial(presence.report, server="another", seats=seats, forget_before=0)
        await self.club.inside.database.write(report)
        with patch.object(progress, "take", return_value=[]):
            await self.bo.play(hasty, case["moves"])
            # It also makes the ban old enough that a new server doesn't go over it again.
            self.club.clock.now += 120_000
            await self.cy.play(steady, case["moves"])
            await self.di.ok("hint", game=hinted)
            await self.di.ok("undo", game=hinted, seq=await self.di.play(hinted, case["moves"][:6]))
            await self.rude.ok("race.start", race=await self.host(self.rude, WIN, self.rude))
            await self.twin.ok("duel.seek", variant="freecell", wait_ms=60_000)
            await copy()
