"""The player's own races, followed from every page so that no deal is missed."""

from ..client import Client
from ..race import LiveRace
from . import words

GO = "F2"


class Seats:
    """To follow a race is also to be here, as its other entrants see it."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self.followed: dict[LiveRace, str] = {}
        """Each race, with the latest news of it."""

    def add(self, live: LiveRace) -> None:
        self.followed.setdefault(live, "")

    async def look_up(self) -> None:
        """Follow the races entered or made elsewhere, too."""
        for race in (await self._client.unfinished())[1]:
            if all(live.id != race for live in self.followed):
                live = await self._client.race(race, top=0)
                self.followed.setdefault(live, "" if self.matters(live) else self._news(live))

    def matters(self, live: LiveRace) -> bool:
        """Whether the player has yet to play in it, or to start it."""
        may_start = live.gathering and live.gathering.may_start
        return not live.state.over and bool(may_start or (live.you and not live.you.outcome))

    def calling(self) -> list[LiveRace]:
        """The races that count down or run for the player, the latest to start first."""
        due = [
            live
            for live in self.followed
            if live.you and not live.you.outcome and live.state.state in ("countdown", "running")
        ]
        return sorted(due, key=lambda live: -(live.state.starts_at or 0))

    def call(self, live: LiveRace) -> str:
        if live.state.state == "countdown":
            seconds = words.seconds_to(live.state.starts_at or 0, self._client.now())
            return f" {GO}: your race starts in {seconds} "
        return f" {GO}: your race's clock is running "

    def fresh_news(self, live: LiveRace) -> str:
        """What has happened to a race since this was last asked, if it is worth a notice."""
        before, self.followed[live] = self.followed[live], self._news(live)
        return self.followed[live] if self.followed[live] != before else ""

    def _news(self, live: LiveRace) -> str:
        race, gathering = live.state, live.gathering
        if race.state == "cancelled":
            return words.reason(race) or "The race was cancelled."
        if not live.you:
            return "" if self.matters(live) or race.over else live.barred or ""
        if race.state == "countdown":
            return f"The countdown has begun. Press {GO} to go to the deal."
        return words.HOST_GONE if gathering and gathering.host_gone else ""
