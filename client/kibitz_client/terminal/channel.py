"""A player's channel: their public games one after another, and the waits between them."""

import asyncio
import contextlib

from rich.text import Text

from kibitz_protocol import Game, Player
from kibitz_protocol.errors import KibitzError

from ..duels import is_duel
from ..race import LiveRace
from ..shared import words
from ..shared.channel import Scene, sealed_news, tuned_to, waiting_news
from .text import DIM, GOLD, Line, plain
from .watch import WATCHING_ROWS, MessagePage, WatchPage

LINGER_SECONDS = 3
"""How long a game stays on show after its player has moved on, so that its result can be read."""
GLANCE_SECONDS = 0.2


class ChannelGamePage(WatchPage):
    """The channel chooses the game, so the keys that lead to somebody else's are off."""

    def heading(self) -> str:
        channel = self.heading_for(self.game.player, self.namesake, "Channel")
        return f"{channel} · {self.variant.name}"

    def enabled_actions(self) -> dict[str, bool]:
        return super().enabled_actions() | {"next": False, "swap": False}

    def key_meanings(self) -> dict[str, str]:
        return {key: text for key, text in self.KEYS.items() if key not in ("n", "Tab")}

    def what_follows(self) -> str:
        return " Their next game follows."

    def on_unmount(self) -> None:
        if self.race:
            self.kibitz.release(self.race)


class ChannelPage(MessagePage):
    """It lies beneath each game's page, and shows between games and while one is sealed."""

    def __init__(self, player: Player) -> None:
        super().__init__()
        self._player = player
        self._game_page: ChannelGamePage | None = None

    def heading(self) -> str:
        return self.heading_for(self._player, None, "Channel")

    def link(self) -> str:
        return f"/player/{self._player.id}/tv"

    def on_mount(self) -> None:
        self.run_job(self._follow)

    def on_screen_resume(self) -> None:
        if self._game_page and self._game_page.halted:  # Leaving its game leaves the channel.
            self._game_page = None
            self.action_back()

    async def _follow(self) -> None:
        try:
            async with tuned_to(self.client, self._player, self.kibitz.variants) as tuner:
                while True:
                    await self._show(scene := await tuner.next_scene())
                    if scene.live:
                        await tuner.moved_on()
                        await asyncio.sleep(LINGER_SECONDS)
                        await self._in_view()
        except KibitzError:
            await self._in_view()
            self._close_game()
            self._say(plain("This channel has stopped."))
            raise

    async def _in_view(self) -> None:
        """Never cut short a replay, the help, or the viewer's own race."""
        while self.app.screen not in (self, self._game_page):  # noqa: ASYNC110
            await asyncio.sleep(GLANCE_SECONDS)

    async def _show(self, scene: Scene) -> None:
        race = await self._race_of(scene)
        await self._in_view()
        self._player, last = scene.player, self._game_page.live.state if self._game_page else None
        self._close_game()
        if scene.live:
            self._say()
            self._game_page = ChannelGamePage(scene.live, race)
            await self.app.push_screen(self._game_page)
        elif scene.why_sealed:
            news = sealed_news(scene.player, f"{self.kibitz.address}/race/{scene.race}")
            self._say(plain(news), plain(scene.why_sealed, DIM), plain(scene.progress, GOLD))
        else:
            self._say(*map(plain, waiting_news(scene.player)), *self._result_of(last))

    def _result_of(self, last: Game | None) -> list[Text]:
        if not (last and last.outcome):
            return []
        lines = f"Their last game was {self.kibitz.variant(last.variant).name}.", words.ending(last)
        return [Text("\n").join(plain(line, DIM) for line in lines)]

    async def _race_of(self, scene: Scene) -> LiveRace | None:
        """Not a duel, whose standings would give the viewer their own rival's result."""
        with contextlib.suppress(KibitzError):  # The game can be watched without it.
            if scene.live and scene.race:
                race = await self.client.race(scene.race, top=WATCHING_ROWS)
                if not is_duel(race.state):
                    return race
                self.kibitz.release(race)
        return None

    def _close_game(self) -> None:
        self._game_page = None
        self.kibitz.return_to(self)

    def _say(self, *paragraphs: Text) -> None:
        self.query_one("#notice", Line).show(Text("\n\n").join(paragraphs))
