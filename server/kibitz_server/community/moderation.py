"""What moderators and the operator can do. The page and the commands both come through here."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial

from sqlalchemy import Connection

from kibitz_protocol import Player
from kibitz_protocol.errors import Forbidden, NotFound, WrongState
from kibitz_protocol.moderation import Action

from ..clock import Clock
from ..contests import steps
from ..contests.writer import Writers
from ..ids import is_id
from ..players.accounts import CONTESTS_AT_ONCE, Accounts, made_up_name
from ..players.devices import FROM_OPERATOR, grant_code
from ..store import Database, actions, games, players, races, reports, tournaments, words
from ..store.actions import Deed
from ..store.rows import Account, RaceRow, TournamentRow
from ..tasks import chunks
from .logbook import record

PlayerStep = Callable[[Connection, Account], Deed | None]
"""Changes a locked player, and says what it did, if anything."""
_CAN_BE_UNDONE = "rename", "retitle", "disqualify", "ban", "dismiss"


class Moderation:
    """`by` is the moderator, or None for the operator.

    Each method gives the lines that it added to the log. Doing a thing again adds none, but still
    finishes whatever a failure had left half done.
    """

    def __init__(
        self, database: Database, accounts: Accounts, writers: Writers, clock: Clock
    ) -> None:
        self._database, self._accounts, self._clock = database, accounts, clock
        self._writers = writers
        self.turn = asyncio.Lock()
        """A server's requests hold it, so that a button pressed twice is logged once."""

    async def check_moderator(self, player: Player) -> None:
        account = await self._accounts.find(player.id)
        if account.banned or not account.moderator:
            raise Forbidden("That is for moderators.", "not_moderator")

    async def rename(self, by: Player | None, player: str, name: str | None) -> list[Action]:
        name = name or made_up_name()

        def step(connection: Connection, account: Account) -> Deed | None:
            if (before := account.unmasked.name) == name:
                return None
            words.store_name(connection, account, name, self._clock())
            return Deed("rename", player, old_words=before, new_words=name)

        return await self._change_words(by, player, step)

    async def retitle(self, by: Player | None, contest: str, title: str | None) -> list[Action]:
        """Every contest to which the same author gave the same title changes, as rematches do."""
        row = await self._contest(contest)
        if not (author := row.titled_by):
            raise WrongState("That race has never had a title.", "no_title")
        theirs = await self._database.read(words.titles, author)
        if (before := theirs.get(contest)) == title:
            return []
        alike = [one for one, its in theirs.items() if its == before] or [contest]
        await self._set_titles(author, alike, title)
        race, tournament = (contest, None) if isinstance(row, RaceRow) else (None, contest)
        deed = Deed("retitle", author, race=race, tournament=tournament, contests=alike)
        return await self._log(by, deed._replace(old_words=before, new_words=title))

    async def disqualify(self, by: Player | None, game: str, *, undo: bool = False) -> list[Action]:
        """Take one result off its board, or put it back."""
        (found,) = await self._database.read(games.load, [game]) if is_id(game) else [None]
        if not found or not (race := found.row.race):
            raise NotFound(
                "No game in a race has that id. The standings' CSV lists them.", "no_race_game"
            )
        player = found.row.player.id
        if not await self._set_results(player, [race], "in" if undo else "disqualified"):
            return []
        deed = Deed("disqualify", player, undo, game=game, race=race, contests=[race])
        return await self._log(by, deed)

    async def disqualify_all(self, by: Player | None, player: str) -> list[Action]:
        """It is logged first, so that what has been done can be taken back even after a failure."""
        await self._accounts.find(player)
        if not (entered := await self._database.read(races.with_results_of, player)):
            return []
        logged = await self._log(by, Deed("disqualify", player, contests=entered))
        await self._set_results(player, entered, "disqualified")
        return logged

    async def requalify_all(self, by: Player | None, player: str) -> list[Action]:
        """Put back the results that `disqualify_all` took, but none that was taken by itself."""
        await self._accounts.find(player)
        in_force = await self._database.read(actions.standing, player, "disqualify")
        return [line for action in in_force for line in await self.undo(by, action)]

    async def ban(self, by: Player | None, player: str, *, undo: bool = False) -> list[Action]:
        def step(connection: Connection, account: Account) -> Deed | None:
            if account.banned != undo:
                return None
            if by and account.moderator and not undo:
                raise Forbidden("Only the operator can ban a moderator.", "moderator_not_banned")
            banned = account._replace(banned=not undo)
            words.store_name(connection, banned, account.unmasked.name, self._clock())
            return Deed("ban", player, undo)

        logged = await self._change_words(by, player, step)
        if not undo:
            await self._writers.withdraw((await self._accounts.find(player)).player)
        return logged

    async def dismiss(self, by: Player | None, player: str, reason: str) -> list[Action]:
        await self._accounts.find(player)
        if not await self._database.read(reports.any_open, player, reason):
            return []
        return await self._log(by, Deed("dismiss", player, reason=reason))

    async def undo(self, by: Player | None, action: int) -> list[Action]:
        if (found := await self._database.read(actions.get, action)) is None:
            raise NotFound("There is no such action in the log.", "no_action")
        deed, undone = found
        if deed.undo or deed.kind not in _CAN_BE_UNDONE:
            raise WrongState("That action can't be undone.", "action_is_final")
        if undone:
            return []
        if deed.kind == "ban":
            return await self.ban(by, deed.player, undo=True)
        back = deed._replace(undo=True, old_words=deed.new_words, new_words=deed.old_words)
        if deed.kind == "disqualify":
            await self._set_results(deed.player, deed.contests, "in")
        else:  # The words of a player who has since been deleted are gone.
            await self._accounts.find(deed.player)
        if deed.kind == "retitle":
            await self._set_titles(deed.player, deed.contests, deed.old_words)
        if deed.kind != "rename":
            return await self._log(by, back, undoes=action)

        def step(connection: Connection, account: Account) -> Deed:
            if deed.old_words and account.unmasked.name == deed.new_words:
                words.store_name(connection, account, deed.old_words, self._clock())
                return back
            return back._replace(old_words=None, new_words=None)  # They have another name by now.

        return await self._change_words(by, deed.player, step, undoes=action)

    async def appoint(self, player: str, *, undo: bool = False) -> list[Action]:
        """Make a moderator, which only the operator can."""

        def step(connection: Connection, account: Account) -> Deed | None:
            players.change(connection, player, self._clock(), moderator=not undo)
            return Deed("moderator", player, undo) if account.moderator == undo else None

        return await self._change_player(None, player, step)

    async def issue_code(self, player: str) -> str:
        """The operator's pairing code, for somebody who has lost every device."""
        if (await self._accounts.find(player)).banned:
            raise WrongState(
                "That player is banned, so a code wouldn't let them in.", "code_banned"
            )

        def step(connection: Connection) -> str:
            players.lock(connection, player)
            code, _ = grant_code(connection, player, self._clock(), FROM_OPERATOR)
            record(connection, Deed("code", player), None, self._clock())
            return code

        return await self._database.write(step)

    async def _contest(self, contest: str) -> RaceRow | TournamentRow:
        found: list[RaceRow | TournamentRow | None] = []
        if is_id(contest):
            found += await self._database.read(races.get, [contest])
            found += await self._database.read(tournaments.get, [contest])
        if (row := next(filter(None, found), None)) is None:
            raise NotFound("There is no race or tournament with that id.", "no_titled_contest")
        return row

    async def _set_titles(self, author: str, contests: Sequence[str], title: str | None) -> None:
        for some in chunks(contests, CONTESTS_AT_ONCE):
            await self._database.write(
                partial(words.retitle, author=author, contests=some, title=title)
            )

    async def _set_results(self, player: str, entered: Sequence[str], status: str) -> bool:
        """False if they all had that status already."""
        step, changed = partial(steps.set_status, player=player, status=status), False
        for some in chunks(entered, CONTESTS_AT_ONCE):
            seats = await self._database.read(races.entries_of, [(race, player) for race in some])
            changed |= any(entry.status != status for _, entry in seats)
            await asyncio.gather(*(self._writers.races.change(race, step, player) for race in some))
        return changed

    async def _change_words(
        self, by: Player | None, player: str, step: PlayerStep, undoes: int | None = None
    ) -> list[Action]:
        logged = await self._change_player(by, player, step, undoes)
        await self._accounts.show_everywhere(player)
        return logged

    async def _change_player(
        self, by: Player | None, player: str, step: PlayerStep, undoes: int | None = None
    ) -> list[Action]:
        await self._accounts.find(player)
        logged: list[Action] = []

        def work(connection: Connection) -> None:
            account = players.lock(connection, player)
            deed = None if account.deleted else step(connection, account)
            logged[:] = [record(connection, deed, by, self._clock(), undoes)] if deed else []

        await self._accounts.change(player, work)
        return logged

    async def _log(self, by: Player | None, deed: Deed, undoes: int | None = None) -> list[Action]:
        step = partial(record, deed=deed, by=by, now=self._clock(), undoes=undoes)
        return [await self._database.write(step)]
