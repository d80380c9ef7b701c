"""Dailies, timing and challenges, through the library."""

import pytest

from kibitz_client import BadRequest, NotFound, Sealed
from tests.support.cases import WIN
from tests.support.days import COUNTED, Days


async def test_a_race_has_the_pace_that_confirms_until_it_is_shown(club):
    days, peer = Days(club), await club.player()
    await days.win(peer, pace_ms=500)
    race = await (await club.client(token=peer.token)).daily()
    assert (race.you.unconfirmed, race.confirm_ms) == (True, 750)
    await days.win_fresh(peer, 750)
    async for _ in race.updates():
        if not race.you.unconfirmed:
            break
    assert race.confirm_ms is None


async def test_a_day_has_a_par_and_a_senders_result_and_adds_to_the_tables(club):
    days, ada, visitor = Days(club), await club.player(), await club.client(guest=True)
    await days.win_fresh(ada, 3000)
    await days.win(ada)
    race, who = await days.close(), ada.player["id"]
    variant = await visitor.featured_daily()
    for page in (
        await visitor.past_daily(variant, race["date"], player=who),
        await visitor.standings(race["id"], limit=0, player=who),
    ):
        assert (page.theirs.elapsed_ms, page.par_ms) == (2000 * COUNTED, 3000 * COUNTED)
    week = await visitor.daily_table(date=race["date"])
    assert (week.period, [row.points for row in week.standings]) == ("week", [100])
    assert (await visitor.daily_table(variant, "month", bots=True)).total == 0
    with pytest.raises(BadRequest):
        await visitor.daily_table(date="soon")


async def test_a_games_timing_has_its_pauses(club):
    ada = await club.client()
    game = await ada.start(deal=WIN["deal"])
    club.clock.now += 9000
    await game.play("draw")
    assert (await ada.timing(game.id)).pauses.total_ms == 9000


@pytest.mark.parametrize(
    ("first", "preferred", "second"),
    [
        ("public", "public", "public"),
        ("public", "link", "link"),
        ("link", "public", "link"),
        ("link", "nobody", "nobody"),
        ("nobody", "public", "nobody"),
    ],
)
async def test_a_challenge_is_played_before_the_narrower_audience(club, first, preferred, second):
    ada, bo = await club.client(), await club.client()
    await bo.preferences(audience=preferred)
    game = await ada.start(audience=first, undo=False)
    with pytest.raises(Sealed):
        await ada.challenge(game.id)
    await game.resign()
    link, _, key = ada.challenge_link(await ada.challenge(game.id)).partition("?key=")
    assert (link, bool(key)) == (f"{club.url}/beat/{game.id}", first == "nobody")
    if key:
        with pytest.raises(NotFound):
            await bo.challenge(game.id)
    own = (await bo.start_challenge(await bo.challenge(game.id, key=key))).state
    assert (own.audience, own.undo, own.piles) == (second, False, game.state.piles)
