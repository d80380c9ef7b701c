"""Playing and reconnecting in Firefox."""

from tests.browser.firefox import firefox
from tests.browser.visitor import READ_PILES, READ_POINTS
from tests.support.cases import WIN
from tests.support.process import until

COUNT_TRIES = """() => {
  window.tries = { sockets: 0, unanswered: 0 };
  window.WebSocket = new Proxy(WebSocket, {
    construct: (Socket, given) => (tries.sockets++, new Socket(...given)),
  });
  const ask = fetch;
  window.fetch = (...given) => ask(...given).catch((error) => {
    tries.unanswered += given[0] === "/healthz";
    throw error;
  });
}"""


async def test_a_newcomer_plays_through_an_outage_without_a_failed_socket(club, tmp_path_factory):
    await club.stock(WIN, count=8)
    await (await club.visitor()).ok("daily", variant="klondike")
    async with firefox(tmp_path_factory.mktemp("firefox")) as tab:
        await tab.open(club.url, COUNT_TRIES)
        await tab.click(".hero .button.primary")
        await tab.wait_for("document.querySelectorAll('.play [data-card]').length === 52")
        path = await tab.value("location.pathname.replace('game', 'api/games')")

        async def game():
            return (await club.json(path))["game"]

        async def agreed(moves):
            stored = await game()
            return (stored["moves"], stored["piles"]) == (
                moves,
                await tab.value(f"({READ_PILES})()"),
            )

        await tab.click('[data-pile="stock"]')
        await until(lambda: agreed(1))
        source, _, target = next(move for move in (await game())["legal"] if "-" in move).partition(
            "-"
        )

        await club.stop()
        await tab.wait_for("tries.unanswered >= 3")
        await tab.drag(*await tab.value(f"({READ_POINTS})(['{source}', 1, '{target}', 1])"))
        await club.start()
        await until(lambda: agreed(2))
        assert (await tab.value("tries.sockets"), tab.errors) == (2, [])
