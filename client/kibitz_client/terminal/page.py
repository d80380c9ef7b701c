"""What every page has: a title bar, a line of status, help, and a way to call the server."""

from collections.abc import Awaitable, Callable
from functools import partial, wraps
from typing import Any, ClassVar, Concatenate, ParamSpec, TypeVar, cast

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Footer, OptionList, Static

from kibitz_protocol import Player
from kibitz_protocol.errors import KibitzError, Unauthenticated

from ..client import Client
from ..shared import words
from .dialogs import Confirm, Dialog, Form, Help
from .menu import Menu
from .names import shortened
from .shell import Job, Shell, StackedPage
from .text import GOLD, Line, plain

T = TypeVar("T")
SomePage = TypeVar("SomePage", bound="Page")
P = ParamSpec("P")


class Page(StackedPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "copy_link", show=False),
        Binding("question_mark", "help", "Help"),
        Binding("escape", "back", "Back"),
        Binding("q", "app.quit", "Quit"),
    ]
    KEYS: ClassVar[dict[str, str]] = {}
    """For the help: what each key does."""
    _enabled: dict[str, bool] | None = None
    _advised: str | None = None
    _dealing = False

    @property
    def kibitz(self) -> Shell:
        return cast(Shell, self.app)

    @property
    def client(self) -> Client:
        return self.kibitz.client

    def compose(self) -> ComposeResult:
        with Horizontal(id="bar"):
            yield Static("♠ Kibitz", id="brand")
            yield Line(id="title")
            yield Line(id="indicators")
        yield from self.body()
        yield Line(id="status")
        yield Footer(compact=True)

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def heading(self) -> str:
        raise NotImplementedError

    def heading_for(self, player: Player, namesake: int | None, subject: str) -> str:
        """The name is shortened here, or the title bar would cut off its number."""
        room = self.query_one("#title").size.width - len(subject) - 3
        return f"{subject} · {shortened(player, namesake, max(room, 10))}"

    def link(self) -> str:
        """The path of the same page in a browser."""
        return "/"

    @property
    def url(self) -> str:
        return self.kibitz.address + self.link()

    def rules(self) -> str:
        return ""

    def key_meanings(self) -> dict[str, str]:
        return self.KEYS

    def indicators(self) -> list[Text]:
        return []

    def on_mount(self) -> None:
        self.tick()
        self.set_interval(
            0.2, lambda: None if self.halted or not self.app.is_running else self.tick()
        )

    def tick(self) -> None:
        """Show what changes with time, or with no event to announce it."""
        online = plain("● online", "#7fdc9c")
        link = online if self.client.connected else plain("○ reconnecting", "bold #ff8c8c")
        due = self.kibitz.due_elsewhere(self)
        call = due and plain(self.kibitz.contests.reminder(due), f"bold reverse {GOLD}")
        self.query_one("#title", Line).show(call or plain(self.heading()))
        unread = self.kibitz.notices.reminder()
        indicators = [plain(unread, f"reverse {GOLD}")] * bool(unread) + self.indicators()
        self.query_one("#indicators", Line).show(Text("  ").join([*indicators, link]))

    def enabled_actions(self) -> dict[str, bool]:
        """Whether each action is enabled now. Any that is left out is enabled."""
        return {}

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.enabled_actions().get(action, True)

    def refresh_keys(self) -> None:
        """Rebuild the footer only on a change, since that costs more than drawing the cards."""
        if self._enabled != (enabled_actions := self.enabled_actions()):
            self._enabled = enabled_actions
            self.refresh_bindings()

    def status(self, message: str, *, alert: bool = False) -> None:
        line = self.query_one("#status", Line)
        line.show(plain(message))
        line.set_class(alert, "alert")

    def advise(self, advice: str, *, alert: bool = False) -> None:
        """Show advice only when it changes, or it would wipe out a refusal in the same line."""
        if self._advised != advice:
            self._advised = advice
            self.status(advice, alert=alert)

    def run_job(self, job: Job, *, group: str | None = None) -> None:
        """Run `job` while the page lasts, and show a refusal. It ends any other of its `group`."""

        async def guarded() -> None:
            try:
                await job()
            except Unauthenticated:
                self.kibitz.fail(words.LOST_PLAYER)
            except KibitzError as error:
                self.status(error.message, alert=True)

        # Not the coroutine itself, which would be left unawaited if the page closed first.
        work: Any = guarded
        if not self.halted:
            self.run_worker(work, group=group or "default", exclusive=group is not None)

    def navigate(self, job: Job) -> None:
        """Run a job that opens another page, unless an earlier key has already opened one."""
        if self.is_active:
            self.run_job(job, group="navigate")

    def ask(self, dialog: Dialog[T], then: Callable[[T], object] | None = None) -> None:
        """Open a dialog, once only if a key bounces, and give `then` any answer but no."""

        def answered(answer: T | None) -> None:
            if then and answer:
                then(answer)

        if self.is_active:
            self.app.push_screen(dialog, answered)

    def confirm(self, question: str, job: Job) -> None:
        self.ask(Confirm(question), lambda _: self.navigate(job))

    def with_name(self, join: Job, verb: str = "Join") -> None:
        """Run a job that shows the player to others, after asking a newcomer for a name."""

        async def sign_in(name: str | None = None) -> None:
            await self.kibitz.sign_in_as(name)
            await join()

        if fields := self.kibitz.name_field():
            self.ask(Form(verb, fields), lambda form: self.run_job(partial(sign_in, **form)))
        else:
            self.run_job(sign_in)

    def start_game(self, job: Job) -> None:
        """Run a job that deals another game, after a warning if the player is in a race."""

        async def deal() -> None:
            self._dealing = True
            try:
                await job()
            finally:
                self._dealing = False

        if self._dealing:
            return  # On a slow link, a key that is pressed twice would leave a game behind.
        if self.kibitz.contests.in_progress():
            self.confirm("Your race's clock runs on meanwhile. Start another game?", deal)
        else:
            self.navigate(deal)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if isinstance(menu := event.option_list, Menu) and (job := menu.jobs.get(event.option_id)):
            self.navigate(job)

    def action_back(self) -> None:
        if self.is_active:
            self.kibitz.back(self)

    def action_copy_link(self) -> None:
        link = str(plain(self.url))
        self.app.copy_to_clipboard(link)
        self.status(f"Copied, if your terminal allows: {link}")

    def action_help(self) -> None:
        common = {"F2, Ctrl-R": "Go to your race, once it counts down"}
        common |= {"F3, Ctrl-N": "List your notices, such as duels' results"}
        common |= {"y": "Copy this page's link", "Esc": "Go back", "q": "Quit; games are saved"}
        self.app.push_screen(Help(self.key_meanings() | common, self.rules()))


def navigation(
    action: Callable[Concatenate[SomePage, P], Awaitable[None]],
) -> Callable[Concatenate[SomePage, P], None]:
    """Run an action through `navigate`. Textual would take no keys while it awaited the action."""

    @wraps(action)
    def start(page: SomePage, /, *args: P.args, **kwargs: P.kwargs) -> None:
        page.navigate(partial(action, page, *args, **kwargs))

    return start
