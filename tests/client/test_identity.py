"""The recovery key, a token that is saved before it is used, and preferences."""

import secrets

import pytest

from kibitz_client import BadRequest, Unauthenticated
from kibitz_client.shared.redeal import redeal
from tests.support.cases import WIN


async def test_a_recovery_key_signs_in_a_device_until_the_token_is_replaced(club):
    ada, laptop = await club.client(), await club.client(guest=True)
    assert await ada.key_created_at() is None
    key = await ada.create_key()
    assert await ada.key_created_at() == club.clock.now
    assert await laptop.sign_in(key=key, device="Laptop") == ada.player
    assert laptop.token != ada.token
    assert [one.label for one in await ada.devices() if not one.current] == ["Laptop"]
    await laptop.replace_token()
    with pytest.raises(Unauthenticated, match="recovery key"):
        await club.client(key=key)


async def test_a_program_draws_its_next_token_itself(club):
    ada, drawn = await club.client(), secrets.token_urlsafe(32)
    with pytest.raises(BadRequest, match="token"):
        await ada.replace_token("short")
    assert await ada.replace_token(drawn) == ada.token == drawn
    assert (await club.client(token=drawn)).player == ada.player


@pytest.mark.parametrize(
    ("first", "preferred", "fresh", "same"),
    [
        ("public", "public", "public", "link"),
        ("public", "nobody", "nobody", "nobody"),
        ("link", "nobody", "nobody", "nobody"),
        ("link", "public", "link", "link"),
        ("nobody", "public", "nobody", "nobody"),
    ],
)
async def test_the_next_game_is_no_more_public_than_the_last_or_the_preference(
    club, first, preferred, fresh, same
):
    ada = await club.client()
    game = await ada.start(audience=first)
    await (await club.client(token=ada.token)).preferences(audience=preferred)
    assert (await ada.start()).state.audience == preferred
    assert (await redeal(ada, game, same=False)).state.audience == fresh
    assert (await redeal(ada, game, same=True)).state.audience == same


async def test_a_race_has_open_boards_only_when_asked(club):
    ada = await club.client()
    assert (await ada.create_race(deal=WIN["deal"])).state.boards == "sealed"
    assert (await ada.create_race(deal=WIN["deal"], boards="open")).state.boards == "open"
