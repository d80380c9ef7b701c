"""A tournament: its standings and its rounds, and the way into each."""

from functools import cached_property, partial
from typing import Any, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from kibitz_protocol.notation import count
from kibitz_protocol.objects import ListedRace

from .. import rounds
from ..shared import words
from ..shared.schedule import add_rounds
from ..tournament import LiveTournament
from .contest import ContestPage
from .dialogs import Invitation
from .forms import RoundForm
from .play import PlayPage
from .race import RacePage, open_race
from .round_list import RoundList
from .text import DIM, Line, plain
from .tournament_standings import TournamentStandings, podium


class TournamentPage(ContestPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j", "join", "Join"),
        Binding("p", "play", "Play"),
        Binding("a", "add", "Add"),
        Binding("s", "start", "Start"),
        Binding("e", "end", "End"),
        Binding("k", "lock", "Lock"),
        Binding("k", "unlock", "Unlock"),
        Binding("x", "remove", "Remove"),
        Binding("f", "finish", "Finish"),
        Binding("l", "leave", show=False),
        Binding("i", "invite", show=False),
        Binding("q", "app.quit", show=False),  # The host's keys need its room in the footer.
    ]
    KEYS: ClassVar[dict[str, str]] = {
        "j, l": "Join; or leave, and keep your points",
        "p": "Play the round that is open, or go back to your game",
        "i": "Show the link and its QR code",
        "↑ ↓ ← →": "Scroll the table, whose latest round comes first",
        "Tab, Enter": "Go to the list of rounds, and open one",
        "a, s": "As the host, add rounds, or start the next",
        "e": "As the host, end the round that is being played",
        "k": "As the host, lock the tournament or unlock it",
        "x": "As the host, remove the chosen player for good",
        "f": "As the host, finish the tournament",
    }
    live: LiveTournament

    def __init__(self, live: LiveTournament) -> None:
        super().__init__()
        self.live = self.tournament = live
        self._windows_looked_up: list[str] | None = None
        self._unplayed: set[str] = set()
        """The open windows in which the player hasn't been dealt."""
        self._stages_shown: set[tuple[str, str]] = set()
        """Each round and state that the player has been taken to, and so may leave."""
        self._rounds_to_add = 0

    @cached_property
    def standings(self) -> TournamentStandings:
        return TournamentStandings()

    def body(self) -> ComposeResult:
        yield Line(id="summary")
        yield Line(id="podium")
        yield self.standings
        yield RoundList("Rounds", id="rounds")

    def heading(self) -> str:
        return self.live.state.title

    def link(self) -> str:
        return f"/tournament/{self.live.id}"

    def on_mount(self) -> None:
        self.kibitz.contests.tournaments.add(self.live)

    def on_screen_resume(self) -> None:
        self._windows_looked_up = self._advised = None
        self.run_job(partial(self.client.tournament, self.live.id), group="top")

    def on_unmount(self) -> None:
        live = self.live
        if (live.member or self.hosting) and not live.state.over:
            self.kibitz.run_quietly(partial(self.client.tournament, live.id, top=0))
        else:
            self.kibitz.contests.tournaments.discard(live)
            self.kibitz.run_quietly(live.close)

    def tick(self) -> None:
        super().tick()
        self._take_to_round()
        if self.kibitz.pages[-1:] != [self]:
            return
        live = self.live
        windows = [race.id for race in self._windows] if live.member else []
        if self._windows_looked_up != windows:
            self._windows_looked_up = windows
            self.run_job(partial(self._look_up_windows, windows), group="windows")
        if self._drawn != (shown := (live.state, live.you, live.away, self._windows)):
            self._drawn = shown
            self._draw()
        self.advise(self._advice())
        self.refresh_keys()

    def _take_to_round(self) -> None:
        """Open a live round as it begins, unless the player is in a timed game. F2 then does."""
        pages = self.kibitz.pages
        racing = any(isinstance(p, PlayPage) and p.race and not p.live.over for p in pages)
        for race in self.kibitz.contests.in_progress():
            stage = race.id, race.state.state
            if race.state.tournament != self.live.id or rounds.own_clocks(race.state):
                continue
            if any(page.race is race for page in pages):
                self._stages_shown.add(stage)
            elif stage not in self._stages_shown and not racing and self in pages:
                self._stages_shown.add(stage)
                self.app.clear_notifications()
                self.kibitz.return_to(self)
                self.app.push_screen(RacePage(race))
                return

    async def _look_up_windows(self, windows: list[str]) -> None:
        pages = [await self.client.standings(race, limit=1) for race in windows]
        self._unplayed = {page.race.id for page in pages if not page.you}

    @property
    def _windows(self) -> list[ListedRace]:
        return rounds.open_windows(self.live.state, self.client.now())

    @property
    def _round_in_play(self) -> ListedRace | None:
        """The round in which the player's clock runs, or is about to."""
        calling = (race.state for race in self.kibitz.contests.in_progress())
        return next((race for race in calling if race.tournament == self.live.id), None)

    @property
    def _open_window(self) -> ListedRace | None:
        return next((r for r in self._windows if self.live.member and r.id in self._unplayed), None)

    @property
    def _round_to_end(self) -> ListedRace | None:
        """The live round that is running. Only if none is under way, an open window."""
        meant = rounds.under_way(self.live.state) or self.live.state.rounds
        return next((race for race in meant if race.state == "running"), None)

    def _draw(self) -> None:
        tournament = self.live.state
        state = words.tournament_state(tournament).capitalize()
        cut = len(tournament.standings) < tournament.ranked and tournament.standings
        summary = f"{state}. Hosted by {words.name_of(tournament.host)}."
        summary += f" The first {len(tournament.standings)} are shown." * bool(cut)
        link = plain(self.url, DIM)
        self.query_one("#summary", Line).show(Text("\n").join([plain(summary, "bold"), link]))
        steps = podium(tournament) if tournament.over else None
        line = self.query_one("#podium", Line)
        line.display = steps is not None
        if steps:
            line.update(steps)
        self.standings.show(self.live)
        self.query_one(RoundList).show_rounds(self, tournament.rounds)

    def _advice(self) -> str:
        live, tournament, can = self.live, self.live.state, self.enabled_actions()
        rank = live.you and words.tournament_rank(tournament, live.you)
        if live.barred and not self.hosting:
            return live.barred
        if tournament.over:
            return f"You finished {rank}." if rank else ""
        if self._rounds_to_add:
            return f"Dealing, with {count(self._rounds_to_add, 'round')} to go. Stay on this page."
        if race := self._round_in_play:
            return f"{words.race_name(race)} is waiting for you: press p."
        if race := self._open_window:
            offer = f"{words.round_news(race)}."
            return f"{offer} Press p to play: your clock starts at once."
        if can["join"] and not self.hosting:
            return "Press j to join."
        for race in rounds.under_way(tournament):
            return f"{words.round_news(race)}. Tab and Enter show it."
        waiting = rounds.next_live_round(tournament)
        if self.hosting and not (waiting and waiting.starts_at):
            step = f"s to start round {waiting.round}" if waiting else "a to add a round"
            return f"Press {step}. i shows the link's QR code." + " j joins." * can["join"]
        place = f"You are {rank}. " if rank else ""
        if waiting:
            return f"{place}{words.round_news(waiting)}."
        return f"{place}Waiting for the next round."

    def enabled_actions(self) -> dict[str, bool]:
        live, tournament, in_charge = self.live, self.live.state, self.in_charge
        return super().enabled_actions() | {
            "join": not (live.member or live.barred or tournament.over),
            "leave": live.member and not tournament.over,
            "play": bool(self._round_in_play or self._open_window),
            "add": in_charge and not self._rounds_to_add,
            "start": in_charge
            and bool(rounds.next_live_round(tournament))
            and not rounds.under_way(tournament),
            "end": in_charge and bool(self._round_to_end),
            "finish": in_charge,
        }

    def action_leave(self) -> None:
        after = "It is locked, so you can't come back." if self.live.state.locked else ""
        self.confirm(f"Leave the tournament? You keep your points. {after}", self.live.leave)

    def action_play(self) -> None:
        if race := self._round_in_play or self._open_window:
            self.navigate(partial(open_race, self, race.id, join=True))

    def action_invite(self) -> None:
        self.ask(Invitation(self.url))

    def action_add(self) -> None:
        async def add(terms: dict[str, Any]) -> None:
            self._rounds_to_add = len(terms["slots"])
            try:
                async for _ in add_rounds(self.live, **terms):
                    self._rounds_to_add -= 1
            finally:
                self._rounds_to_add = 0
                self._advised = self._advice()  # So that a refusal stays in view.
            self.status(self._advised)

        form = RoundForm(self.kibitz.variants, self.client.now)
        self.ask(form, lambda terms: self.run_job(partial(add, terms)))

    def action_start(self) -> None:
        if not (race := rounds.next_live_round(self.live.state)):
            return

        async def start() -> None:
            live = await self.client.race(race.id, top=0)
            self.kibitz.contests.add(live)
            if live.state.state == "open":
                await live.start()

        if race.starts_at:
            self.confirm(f"{words.round_news(race)}. Start it now?", start)
        else:
            self.run_job(start)

    def action_end(self) -> None:
        if not (race := self._round_to_end):
            return

        async def end() -> None:
            await (await self.client.race(race.id, top=0)).end()

        self.confirm(f"End round {race.round} now? Every game in play stops where it stands.", end)

    def action_finish(self) -> None:
        question = "Finish the tournament? Running rounds are ended, and waiting ones cancelled."
        self.confirm(question, self.live.end)
