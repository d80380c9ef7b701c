"""Who may watch follows the player, and a command's own `--audience` is for that game only."""

from kibitz_client import connect


async def audiences(client):
    """Of the player's games, oldest first."""
    return [game.audience for game in reversed(await client.games_of(client.player.id))]


async def test_games_follow_a_choice_that_was_made_on_another_device(ada, bo):
    await ada.run("login", typed=bo.token)
    assert "anyone" in (await ada.run("preferences")).out
    playing = await ada.launch("play")
    await playing.expect("Legal")
    await bo.preferences(audience="nobody")
    playing.type("new")
    playing.process.stdin.close()
    await playing.result()
    await ada.run("play")
    await ada.run("play", "--audience", "public", typed="again\n")
    ended = await ada.run("play", "--audience", "link", typed="resign\n")
    assert await audiences(bo) == ["public", "nobody", "nobody", "public", "nobody", "link"]
    assert (ended.err.count("--audience nobody"), ended.err.count("--audience")) == (2, 2)
    assert "nobody" in (await ada.run("preferences")).out


async def test_a_newcomer_and_a_bot_each_choose_before_their_first_game(ada, server):
    assert "no player" in (await ada.run("preferences", status=1)).err
    assert "No bot called" in (await ada.run("preferences", "--bot", "Rex", status=1)).err
    await ada.run("preferences", "--audience", "nobody")
    await ada.run("preferences", "--bot", "Rex", "--audience", "link")
    await ada.run("play")
    (ada.folder / "quitter.py").write_text("def choose(game): return None")
    played = await ada.run("bot", "quitter.py:choose", "--name", "Rex")
    async with connect(server.url, token=(await ada.run("whoami", "--token")).out.strip()) as own:
        assert await audiences(own) == ["nobody"]
        assert (await own.record(played.id())).game.audience == "link"
