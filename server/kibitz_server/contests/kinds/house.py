"""The race against a house bot: a duel in all but its rating, which its one person hosts."""

from dataclasses import replace

from kibitz_protocol import Player

from ...store.rows import Entry, RaceRow, Secret
from .. import steps
from ..drafts import RaceDraft
from ..order import merit
from .duel import TwoSeats

MOVE_EVERY_MS = {"easy": 3000, "fair": 1800, "quick": 900}


class HouseRace(TwoSeats):
    makes_notices = False

    def new_row(self, variant: str, secret: Secret, now: int) -> RaceRow:
        return replace(super().new_row(variant, secret, now), kind="house", audience="link")


HOUSE_RACE = HouseRace()


def new_race(
    host: Player, bot: Player, variant: str, pace: str, secret: Secret, now: int
) -> RaceDraft:
    race = HOUSE_RACE.counting_down(variant, secret, now)
    race.change(Entry(host, "in", 1), Entry(bot, "in", 2), entrants=2, host=host, pace=pace)
    return race


def is_decided(race: RaceRow, host: Entry, bot: Entry) -> bool:
    """Whether the host's game has ended, and there is no reason to wait for the bot's."""
    bot_leads = merit(race, HOUSE_RACE, bot) < merit(race, HOUSE_RACE, host)
    return host.outcome == "won" or (host.outcome is not None and bot_leads)


def stop(race: RaceDraft) -> None:
    if race.row.gathering:
        steps.cancel(race)
    race.stop(*race.everyone())
