"""A tournament: its table and its rounds, and the way into each."""

from functools import cached_property, partial
from typing import Any, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import OptionList

from kibitz_protocol.notation import count
from kibitz_protocol.objects import ListedRace

from .. import rounds
from ..shared import words
from ..shared.schedule import add_rounds
from ..tournament import LiveTournament
from .dialogs import Invitation
from .forms import RoundForm
from .menu import Menu
from .page import Page
from .play import PlayPage
from .points import Points, podium
from .race import RacePage
from .text import DIM, GOLD, Line, fitted, plain


class TournamentPage(Page):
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
    tournament: LiveTournament

    def __init__(self, live: LiveTournament) -> None:
        super().__init__()
        self.live = self.tournament = live
        self._drawn: object = None
        self._advised: str | None = None
        self._windows_sought: list[str] | None = None
        self._unplayed: set[str] = set()
        """The open windows in which the player hasn't been dealt."""
        self._taken: set[tuple[str, str]] = set()
        """Each round and state that the player has been taken to, and so may leave."""
        self._focal: str | None = None
        self._to_add = 0

    @cached_property
    def table(self) -> Points:
        return Points()

    def body(self) -> ComposeResult:
        yield Line(id="summary")
        yield Line(id="podium")
        yield self.table
        yield Menu("Rounds", id="rounds")

    def heading(self) -> str:
        return self.live.state.title

    def link(self) -> str:
        return f"/tournament/{self.live.id}"

    def on_mount(self) -> None:
        self.kibitz.seats.tournaments.add(self.live)

    def on_screen_resume(self) -> None:
        self._windows_sought = self._advised = None
        self.attempt(partial(self.client.tournament, self.live.id), group="top")

    def on_unmount(self) -> None:
        live = self.live
        if (live.member or self._hosting) and not live.state.over:
            self.kibitz.quietly(partial(self.client.tournament, live.id, top=0))
        else:
            self.kibitz.seats.tournaments.discard(live)
            self.kibitz.quietly(live.close)

    def tick(self) -> None:
        super().tick()
        self._take_to_round()
        if self.kibitz.pages[-1:] != [self]:
            return
        live = self.live
        windows = [race.id for race in self._windows] if live.member else []
        if self._windows_sought != windows:
            self._windows_sought = windows
            self.attempt(partial(self._look_up_windows, windows), group="windows")
        if self._drawn != (shown := (live.state, live.you, live.away, self._windows)):
            self._drawn = shown
            self._draw()
        if self._advised != (advice := self._advice()):  # Or it would wipe out a refusal.
            self._advised = advice
            self.status(advice)
        self.refresh_keys()

    def _take_to_round(self) -> None:
        """From any page over this one, but not from a game that is on a clock: F2 calls then."""
        pages = self.kibitz.pages
        racing = any(isinstance(p, PlayPage) and p.race and not p.live.over for p in pages)
        for race in self.kibitz.seats.calling():
            stage = race.id, race.state.state
            if race.state.tournament != self.live.id or rounds.own_clock(race.state):
                continue
            if any(page.race is race for page in pages):
                self._taken.add(stage)
            elif stage not in self._taken and not racing and self in pages:
                self._taken.add(stage)
                self.app.clear_notifications()
                self.kibitz.uncover(self)
                self.app.push_screen(RacePage(race))
                return

    async def _look_up_windows(self, windows: list[str]) -> None:
        pages = [await self.client.standings(race, limit=1) for race in windows]
        self._unplayed = {page.race.id for page in pages if not page.you}

    @property
    def _hosting(self) -> bool:
        return self.kibitz.is_me(self.live.state.host)

    @property
    def _windows(self) -> list[ListedRace]:
        return rounds.open_windows(self.live.state, self.client.now())

    @property
    def _begun(self) -> ListedRace | None:
        """The round in which the player's clock runs, or is about to."""
        calling = (race.state for race in self.kibitz.seats.calling())
        return next((race for race in calling if race.tournament == self.live.id), None)

    @property
    def _on_offer(self) -> ListedRace | None:
        return next((r for r in self._windows if self.live.member and r.id in self._unplayed), None)

    @property
    def _to_end(self) -> ListedRace | None:
        """A window only when no live round is under way, since that is the one in mind."""
        meant = rounds.under_way(self.live.state) or self.live.state.rounds
        return next((race for race in meant if race.state == "running"), None)

    def _draw(self) -> None:
        tournament = self.live.state
        state = words.tournament_state(tournament).capitalize()
        cut = len(tournament.standings) < tournament.ranked and tournament.standings
        summary = f"{state}. Hosted by {words.who(tournament.host)}."
        summary += f" The first {len(tournament.standings)} are shown." * bool(cut)
        link = plain(self.client.server + self.link(), DIM)
        self.query_one("#summary", Line).show(Text("\n").join([plain(summary, "bold"), link]))
        steps, line = (
            podium(tournament) if tournament.over else None,
            self.query_one("#podium", Line),
        )
        line.display = steps is not None
        if steps:
            line.update(steps)
        self.table.show(self.live)
        self._list_rounds()

    def _list_rounds(self) -> None:
        menu, listed = self.query_one(Menu), self.live.state.rounds
        for race in listed:
            timing = words.timing(race).removeprefix("is ").removeprefix("was ")
            if not race.over and rounds.closed(race, self.client.now()):
                timing = "closed, with games still in play"
            name = fitted(race.title or self.kibitz.variant(race.variant).name, 18)
            style = DIM if race.over else "" if race.state == "open" else GOLD
            label = Text(" ").join([plain(f"{race.round:2}"), name, plain(timing, style)])
            menu.entry(race.id, label, partial(self._open, race.id))
        if not listed:
            menu.note("None yet.")
        menu.show()
        # The list scrolls to the round that matters, but only when that changes.
        pressing = [race for race in listed if not race.over and race.state != "open"]
        focal = [*pressing, *(race for race in listed if not race.over), *listed[::-1]][:1]
        if focal and focal[0].id != self._focal:
            self._focal, menu.highlighted = focal[0].id, listed.index(focal[0])
            menu.call_after_refresh(menu.scroll_to_highlight, top=True)

    def _advice(self) -> str:
        live, tournament, can = self.live, self.live.state, self.offers()
        if live.barred and not self._hosting:
            return live.barred
        if tournament.over:
            return f"You finished {words.rank_in(tournament, live.you)}." if live.you else ""
        if self._to_add:
            return f"Dealing, with {count(self._to_add, 'round')} to go. Stay on this page."
        if race := self._begun:
            return f"{words.race_name(race)} is waiting for you: press p."
        if race := self._on_offer:
            offer = f"{words.race_name(race)} {words.timing(race)}."
            return f"{offer} Press p to play: your clock starts at once."
        if can["join"] and not self._hosting:
            return "Press j to join."
        for race in rounds.under_way(tournament):
            return f"{words.race_name(race)} {words.timing(race)}. Tab and Enter show it."
        waiting = rounds.next_live(tournament)
        if self._hosting and not (waiting and waiting.starts_at):
            step = f"s to start round {waiting.round}" if waiting else "a to add a round"
            return f"Press {step}. i shows the link's QR code." + " j joins." * can["join"]
        place = f"You are {words.rank_in(tournament, live.you)}. " if live.you else ""
        if waiting:
            return f"{place}{words.race_name(waiting)} {words.timing(waiting)}."
        return f"{place}Waiting for the next round."

    def offers(self) -> dict[str, bool]:
        live, tournament, chosen = self.live, self.live.state, self.table.chosen
        in_charge = self._hosting and not tournament.over
        return {
            "join": not (live.member or live.barred or tournament.over),
            "leave": live.member and not tournament.over,
            "play": bool(self._begun or self._on_offer),
            "add": in_charge and not self._to_add,
            "start": in_charge
            and bool(rounds.next_live(tournament))
            and not rounds.under_way(tournament),
            "end": in_charge and bool(self._to_end),
            "lock": in_charge and not tournament.locked,
            "unlock": in_charge and tournament.locked,
            "remove": in_charge and chosen is not None and not self.kibitz.is_me(chosen.player),
            "finish": in_charge,
        }

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if job := self.query_one(Menu).jobs.get(event.option_id):
            self.go(job)

    async def _open(self, race: str, *, join: bool = False) -> None:
        live = await self.client.race(race, top=0)
        if join:
            await live.join()
        if self.is_active:
            self.app.push_screen(RacePage(live))

    def action_join(self) -> None:
        self.as_named(self.live.join)

    def action_leave(self) -> None:
        after = "It is locked, so you can't come back." if self.live.state.locked else ""
        self.confirm(f"Leave the tournament? You keep your points. {after}", self.live.leave)

    def action_play(self) -> None:
        if race := self._begun or self._on_offer:
            self.go(partial(self._open, race.id, join=True))

    def action_invite(self) -> None:
        if self.is_active:
            self.app.push_screen(Invitation(self.client.server + self.link()))

    def action_add(self) -> None:
        async def add(terms: dict[str, Any]) -> None:
            self._to_add = len(terms["slots"])
            try:
                async for _ in add_rounds(self.live, **terms):
                    self._to_add -= 1
            finally:
                self._to_add = 0
                self._advised = self._advice()  # So that a refusal stays in view.
            self.status(self._advised)

        def answered(terms: dict[str, Any] | None) -> None:
            if terms:
                self.attempt(partial(add, terms))

        if self.is_active:
            self.app.push_screen(RoundForm(self.kibitz.variants, self.client.now), answered)

    def action_start(self) -> None:
        if not (race := rounds.next_live(self.live.state)):
            return

        async def start() -> None:
            live = await self.client.race(race.id, top=0)
            self.kibitz.seats.add(live)
            if live.state.state == "open":
                await live.start()

        if race.starts_at:
            self.confirm(f"{words.race_name(race)} {words.timing(race)}. Start it now?", start)
        else:
            self.attempt(start)

    def action_end(self) -> None:
        if not (race := self._to_end):
            return

        async def end() -> None:
            await (await self.client.race(race.id, top=0)).end()

        self.confirm(f"End round {race.round} now? Every game in play stops where it stands.", end)

    def action_lock(self) -> None:
        self.attempt(self.live.lock)

    def action_unlock(self) -> None:
        self.attempt(partial(self.live.lock, False))

    def action_remove(self) -> None:
        if row := self.table.chosen:
            question = f"Remove {words.who(row.player, row.namesake)}? They can't come back."
            self.confirm(question, partial(self.live.remove, row.player.id))

    def action_finish(self) -> None:
        question = "Finish the tournament? Running rounds are ended, and waiting ones cancelled."
        self.confirm(question, self.live.end)
