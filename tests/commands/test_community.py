"""The commands on a governed site: your data, co-hosts, moderation, and the site's address."""

import asyncio
import stat
import zipfile

import orjson
import pytest

from kibitz_client import Disconnected
from kibitz_client.cli import own_data
from kibitz_client.terminal.app import Kibitz
from kibitz_client.terminal.lobby import LobbyPage
from kibitz_client.terminal.tournament import TournamentPage
from tests.commands.user import User
from tests.community.conftest import moderator_of, operator
from tests.support.cases import WIN
from tests.support.club import LocalClub
from tests.support.process import free_port
from tests.terminal.seat import seat


@pytest.fixture
async def club(ready_sqlite_url):
    """Nothing listens at its public address, so a command that went there would fail."""
    async with LocalClub(ready_sqlite_url, public_url=f"http://127.0.0.1:{free_port()}") as running:
        yield running


@pytest.fixture
async def ada(tmp_path, club):
    user = User(tmp_path / "ada", club.url)
    yield user
    await user.leave()


async def test_a_player_is_renamed_and_banned_and_still_saves_their_data(ada, club):
    phone, mod = await club.client(name="Rude"), await moderator_of(club)
    key, player = await phone.create_key(), phone.player.id
    await ada.run("login", key)
    await mod.ok("mod.rename", player=player, name="Polite")
    again = await ada.run("login", key, "--name", "Rude")
    assert "wasn't added again" in again.out and "you are still Polite" in again.err
    assert len(await phone.devices()) == 2
    await operator(club, "code", player)
    told = (await ada.run("notices", "--name", "Rude")).out
    assert "changed your name. It is now Polite." in told and "operator made a code" in told

    await mod.ok("mod.ban", player=player)
    (ada.folder / "mine.zip").write_text("precious")
    assert "already exists" in (await ada.run("export", "mine.zip", status=1)).err
    saved = ada.folder / (await ada.run("export")).out.split()[-1]
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600
    with zipfile.ZipFile(saved) as archive:
        assert orjson.loads(archive.read("player.json"))["banned"] is True
    assert (ada.folder / "mine.zip").read_text() == "precious"
    await ada.run("export", "mine.zip", "--replace")
    assert zipfile.is_zipfile(ada.folder / "mine.zip")


async def test_a_download_leaves_no_half_file_and_replaces_none_that_came_meanwhile(tmp_path):
    path = tmp_path / "mine.zip"

    async def cut_short():
        yield b"half"
        raise Disconnected("The link was lost.")

    async def overtaken():
        yield b"whole"
        path.write_text("precious")

    with pytest.raises(Disconnected):
        await own_data._save(cut_short(), path, replace=False)
    assert list(tmp_path.iterdir()) == []
    with pytest.raises(FileExistsError):
        await own_data._save(overtaken(), path, replace=False)
    assert {one.name: one.read_text() for one in tmp_path.iterdir()} == {"mine.zip": "precious"}


async def test_a_cohost_uses_the_public_link_and_is_told_when_their_player_is_deleted(ada, club):
    host, phone = await club.client(name="Hana"), await club.client(name="Ada")
    cup = await host.create_tournament("Cup")
    await (await phone.tournament(cup.id)).join()
    await cup.name_cohost(phone.player.id)
    await ada.run("login", typed=phone.token)
    told = await ada.run("notices")
    assert "Hana made you a co-host of the tournament “Cup”." in told.out
    link = told.link("tournament")
    assert link == f"{club.settings['public_url']}/tournament/{cup.id}"
    added = await ada.run("tournament", "round", link, "--deal", WIN["deal"])
    assert f"waits for a host: {club.settings['public_url']}/race/" in added.out

    await cup.join()
    async with seat(phone, TournamentPage(await phone.tournament(cup.id))) as cohost:
        await cohost.sees("s to start round 1")

    await phone.delete_player("Ada")
    anew = await ada.run("whoami", "--name", "Bea")
    assert "Your player was deleted, so you are now a new player, Bea." in anew.err


@pytest.mark.parametrize("moment", ["body", "on_mount"])
async def test_quitting_while_a_page_mounts_is_no_error(club, moment):
    class QuitEarly(LobbyPage):
        def body(self):
            if moment == "body":
                self.app.exit()
            return super().body()

        async def on_mount(self):
            self.app.exit()
            await self.remove_children()  # As quitting does, before the page hears that it shows.

    client = await club.client()
    app = Kibitz(client, await client.variants(), client.sign_in, QuitEarly())
    await asyncio.wait_for(app.run_async(headless=True), 60)
    assert app.return_code == 0
