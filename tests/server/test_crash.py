import asyncio

from tests.support.cases import ALL_WINS
from tests.support.club import Visitors
from tests.support.forks import ForkedServer
from tests.support.process import until


async def test_kill_9_while_twenty_people_play_loses_nothing_and_play_goes_on(tmp_path):
    cases = sorted(ALL_WINS, key=lambda case: len(case["moves"]))[:20]
    acknowledged, killed = {}, asyncio.Event()

    async def play(client, case):
        game = await client.start(case["variant"], deal=case["deal"])
        for number, move in enumerate(case["moves"], 1):
            if number == len(case["moves"]):
                await killed.wait()
            await game.play(move)
            acknowledged[game.id] = case["moves"][:number]
        return game

    with ForkedServer(tmp_path) as server:
        async with Visitors(server.url) as visitors:
            clients = [await visitors.client() for _ in cases]
            playing = asyncio.gather(*map(play, clients, cases))
            await until(lambda: sum(map(len, acknowledged.values())) > 400)
            server.kill()
            before = dict(acknowledged)
            # Another port, so that the log is read before any client can send a move again.
            with ForkedServer(tmp_path) as reader:
                for game, moves in before.items():
                    events = (await Visitors(reader.url).json(f"/api/games/{game}"))["events"]
                    assert [event["move"] for event in events[1:]][: len(moves)] == moves
            server.start()
            killed.set()
            for client, game, case in zip(clients, await playing, cases, strict=True):
                record = await client.record(game.id)
                assert [event.move for event in record.events[1:-1]] == case["moves"]
                assert (record.game, record.game.outcome) == (game.state, "won")
