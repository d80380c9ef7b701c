from tests.client.backups import back_up
from tests.support.cases import WIN


async def test_play_goes_on_from_where_it_was_set_back(ada, club):
    playing = await ada.launch("--server", club.url, "play", "--deal", WIN["deal"])
    await playing.expect("Legal")
    restore = await back_up(club)
    playing.type("draw draw")
    await playing.expect("2 moves")
    await restore()
    await playing.expect("The game was set back")
    playing.type(" ".join(WIN["moves"]))
    played = await playing.result()
    assert (played.status, "Won in" in played.out, "Refused" in played.out) == (0, True, False)


async def test_an_entrant_is_seated_and_dealt_in_again(ada, club):
    await ada.run("--server", club.url, "whoami", "--name", "Ada")
    race = await (await club.client()).create_race(deal=WIN["deal"])
    restore = await back_up(club)
    racing = await ada.launch("race", "join", f"{club.url}/race/{race.id}")
    for restored in (False, True):
        await racing.expect("You have a seat")
        await race.standing()
        await race.start()
        await club.set_time(club.clock.now + 10_000)
        await racing.expect("Legal")
        if not restored:
            await restore()
    racing.type("resign")
    raced = await racing.result()
    assert (raced.status, "The race was set back" in raced.err) == (0, True)
    assert "1. Ada: resigned" in raced.out


async def test_a_bot_goes_on_with_the_history_that_the_server_has(ada, club):
    (ada.folder / "line.py").write_text(
        "import asyncio, os\n"
        "async def choose(game, history):\n"
        "    assert [event.seq for event in history] == list(range(1, game.seq + 1))\n"
        "    gate = {0: 'saved', 2: 'restored'}.get(game.moves)\n"
        "    while gate and not os.path.exists(gate):\n"
        "        print('waiting for', gate, flush=True)\n"
        "        await asyncio.sleep(0.05)\n"
        f"    return {WIN['moves']}[game.moves]\n"
    )
    running = await ada.launch("--server", club.url, "bot", "line.py:choose", "--deal", WIN["deal"])
    await running.expect("waiting for saved")
    restore = await back_up(club)
    (ada.folder / "saved").touch()
    await running.expect("waiting for restored")
    await restore()
    (ada.folder / "restored").touch()
    played = await running.result()
    assert (played.status, "Won 1 of 1" in played.out, "set back" in played.err) == (0, True, True)
