"""`kibitz watch --player`, and the links that lead to a channel or a race's show."""

import signal

import pytest

from kibitz_client import KibitzError
from kibitz_client.cli.find_player import find_player, is_link, name_or_id
from kibitz_client.cli.options import Options, Target
from tests.support.cases import WIN


async def test_a_channel_tells_each_public_game_in_lines(ada, club):
    bo = await club.client(name="Bo Peep")
    await (await bo.start(deal=WIN["deal"])).resign()
    watching = await ada.launch("--server", club.url, "watch", "--player", "bo peep")
    await watching.expect("Bo Peep isn't playing in public now")
    hidden = await bo.start(audience="link")
    first = await bo.start(deal=WIN["deal"])
    await watching.expect(f"Bo Peep plays klondike: {club.url}/game/{first.id}")
    await club.restart()
    await first.play("draw")
    await first.resign()
    await watching.expect("draw: 0 home, 1 move")
    await watching.expect("Resigned after")
    await watching.expect("Waiting for their next game")

    race = await bo.create_race(deal=WIN["deal"], boards="sealed")
    await race.join()
    await race.start()
    await club.set_time(race.state.starts_at)
    await watching.expect(f"is playing in a race: {club.url}/race/{race.id}")
    await watching.expect("This game is sealed")
    await watching.expect("Bo Peep: 0 cards home, playing.")
    await (await race.game()).resign()
    second = await bo.start("freecell")
    await watching.expect(second.id)

    by_link = await ada.launch("watch", f"{club.url}/player/{bo.player.id}/tv")
    await by_link.expect(second.id)
    watching.process.send_signal(signal.SIGINT)
    watched = await watching.result()
    assert (watched.status, hidden.id in watched.out, ada.token_files()) == (130, False, [])


async def test_a_player_is_found_by_id_or_whole_name_or_the_choices_are_listed(club):
    players = [await club.client(name=name) for name in ("Al", "Ada", "ada", "Alma")]
    al, one, other, alma = (client.player for client in players)
    players.append(await club.client(name=al.id))
    for client in players:
        await client.start(deal=WIN["deal"])
    guest = await club.client(guest=True)
    assert [await find_player(guest, typed) for typed in ("AL", al.id)] == [al, al]
    for typed, told in {
        "Ada": ["More than one player is called 'Ada'", one.id, other.id],
        "alm": ["No player with a public game is called 'alm'", f"Alma (id {alma.id})"],
        "AC/DC": ["No player with a public game is called 'AC/DC'", "give the link"],
    }.items():
        with pytest.raises(KibitzError) as refusal:
            await find_player(guest, typed)
        assert all(part in refusal.value.message for part in told), refusal.value.message


def test_a_link_may_end_in_a_view():
    site, locate = "https://cards.example", Options().locate
    assert locate(f"<{site}/race/r1/show?with=a,b>.", "race") == Target("race", "r1", show=True)
    for link in (f"{site}/player/p1", f"({site}/player/p1/tv/?overlay)"):
        assert locate(link, "game", "player") == Target("player", "p1")
        assert (is_link(link), name_or_id(link)) == (True, "p1")
    assert not is_link("AC/DC")
    with pytest.raises(KibitzError, match="a link to a race, and this needs a player"):
        locate(f"{site}/race/r1/show", "player")
