"""The player's own races and tournaments, followed from every page so that no deal is missed."""

from collections import deque

from kibitz_protocol import Race
from kibitz_protocol.objects import ListedRace

from .. import rounds
from ..client import Client
from ..race import LiveRace
from ..shared import words
from ..shared.lookup import hosts
from ..tournament import LiveTournament

RACE_KEY = "F2"
TOURNAMENTS_FOLLOWED = 10
ENDINGS_REMEMBERED = 20


class OwnContests:
    """While a race is followed, its other entrants see the player as here."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self.followed: dict[LiveRace, str] = {}
        """Each race, with the latest news of it."""
        self.tournaments: set[LiveTournament] = set()
        self.runs: list[Race] = []
        """The duels in which the player has played, and which wait for a rival."""
        self.told_of_ending = deque[str](maxlen=ENDINGS_REMEMBERED)
        """The latest races whose result, cancellation or removal the player has been told of."""
        self._known_rounds: set[tuple[str, str]] = set()

    def add(self, live: LiveRace) -> None:
        self.followed.setdefault(live, "")

    async def look_up(self) -> None:
        """Follow the races and tournaments entered or made elsewhere, too."""
        client = self._client
        if client.player:
            runs = await client.runs_of(client.player.id)
            self.runs = [run for run in runs if all(row.outcome for row in run.standings)]
        for race in (await client.unfinished())[1]:
            if all(run.id != race for run in self.runs):
                await self.follow(race)
        if client.player:
            for played in await client.tournaments_of(client.player.id, limit=TOURNAMENTS_FOLLOWED):
                listed = played.tournament
                if not listed.over and all(live.id != listed.id for live in self.tournaments):
                    self.tournaments.add(await client.tournament(listed.id, top=0))

    async def follow(self, race: str) -> None:
        if all(live.id != race for live in self.followed):
            live = await self._client.race(race, top=0)
            self.followed.setdefault(live, "" if self.needs_player(live) else self._news(live))

    def new_rounds(self) -> list[str]:
        """The live rounds that have come up, or moved on, since this was last asked."""
        before, self._known_rounds = (
            self._known_rounds,
            {(race.id, race.state) for race in self._due()},
        )
        return [race for race, _ in self._known_rounds - before]

    def _due(self) -> list[ListedRace]:
        """The live rounds under way, and each tournament's next. Later ones aren't followed yet."""
        own = [live.state for live in self.tournaments if live.member]
        return [
            race
            for one in own
            for race in [*rounds.under_way(one), rounds.next_live_round(one)]
            if race
        ]

    def needs_player(self, live: LiveRace) -> bool:
        """Whether the player has yet to play in it, or to start it."""
        if live.state.tournament and live.state.state == "open":
            return any(race.id == live.id for race in self._due())
        may_start = live.gathering and live.gathering.may_start
        return not live.state.over and bool(may_start or (live.you and not live.you.outcome))

    def in_progress(self) -> list[LiveRace]:
        """The races that count down or run for the player, the latest to start first."""
        due = [
            live
            for live in self.followed
            if live.you and not live.you.outcome and live.state.state in ("countdown", "running")
        ]
        return sorted(due, key=lambda live: -(live.state.starts_at or 0))

    def reminder(self, live: LiveRace) -> str:
        if live.state.state == "countdown":
            seconds = words.seconds_to(live.state.starts_at or 0, self._client.now())
            return f" {RACE_KEY}: your race starts in {seconds} "
        return f" {RACE_KEY}: your race's clock is running "

    def fresh_news(self, live: LiveRace) -> str:
        """What has happened to a race since this was last asked, if it is worth announcing."""
        before, self.followed[live] = self.followed[live], self._news(live)
        if self.followed[live] == before:
            return ""
        if live.state.state == "cancelled" or live.barred:
            self.note_ending(live)
        return self.followed[live]

    def note_ending(self, live: LiveRace) -> None:
        if live.id not in self.told_of_ending:
            self.told_of_ending.append(live.id)

    def _news(self, live: LiveRace) -> str:
        race, gathering = live.state, live.gathering
        if race.state == "cancelled":
            return words.why_ended(race) or "The race was cancelled."
        if not live.you:
            return "" if self.needs_player(live) or race.over else live.barred or ""
        if race.state == "countdown":
            return f"The countdown has begun. Press {RACE_KEY} to go to the deal."
        host_gone = gathering and gathering.host_gone and not hosts(self._client, race)
        return words.HOST_GONE if host_gone else ""
