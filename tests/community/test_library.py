"""The library's side of running a community."""

import io
import zipfile

import pytest

from kibitz_client import BadRequest, Forbidden, Unauthenticated
from tests.support.cases import WIN


async def test_a_program_reports_and_moderates(club):
    mod, troll = await club.client(), await club.client(name="Rude")
    await club.inside.moderation.appoint(mod.player.id)
    race, player = await troll.create_race(deal=WIN["deal"], title="Rude race"), troll.player.id
    await race.join()
    await race.start()
    await club.set_time(race.state.starts_at)
    game = await race.game()
    for reason in ("name", "title", "cheating"):
        await mod.report(player, reason, race=race.id)
    with pytest.raises(Forbidden):
        await troll.moderator.reports()

    tools = mod.moderator
    assert (await tools.reports(limit=1)).total == 3
    done = await tools.rename(player, "Kind") + await tools.retitle(race.id)
    done += await tools.dismiss(player, "cheating") + await tools.disqualify(game.id)
    done += await tools.undo(done[-1].id) + await tools.ban(player, disqualify=True)
    assert [one.id for one in await tools.log(limit=7)] == [one.id for one in reversed(done)]
    file = await tools.file(player)
    assert (file.player.name, file.banned, (await tools.reports()).total) == ("Kind", True, 0)


async def test_a_program_organises_takes_its_data_and_leaves(club):
    ada, bo = await club.client(name="Ada"), await club.client()
    cup = await ada.create_tournament("Cup", audience="public")
    await (await bo.tournament(cup.id)).join()
    await cup.name_cohost(bo.player.id)
    first = await cup.add_round(deal=WIN["deal"], starts_at=club.clock.now + 60_000)
    (listed,) = await bo.open_tournaments()
    assert (listed.tournament.cohosts, listed.next_round.id) == ((bo.player.id,), first.id)
    assert b"SUMMARY:Cup: Round 1" in await bo.round_calendar(first.id)
    assert (await bo.site()).name == "Kibitz"

    assert await bo.owner_of((await ada.pair())[0]) == ada.player
    await ada.rename_device((await ada.devices())[0].id, "Desk")
    with zipfile.ZipFile(io.BytesIO(b"".join([piece async for piece in ada.export()]))) as file:
        assert b"Desk" in file.read("player.json")
    with pytest.raises(BadRequest):
        await ada.delete_player("Bo")
    await ada.delete_player("Ada")
    assert (await bo.open_tournaments())[0].tournament.host == bo.player
    with pytest.raises(Unauthenticated):
        await ada.unfinished()
