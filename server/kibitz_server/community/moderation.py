"""What moderators and the operator can do. The page and the commands both come through here."""

import asyncio
import contextlib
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
from ..players.accounts import CONTESTS_AT_ONCE, Accounts, is_made_up, made_up_name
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
        """Without a `name` it makes one up, unless they still have one that it made up."""

        def step(connection: Connection, account: Account) -> Deed | None:
            before, earlier = account.unmasked.name, actions.in_force(connection, player, "rename")
            given = any(one.new_words == before for one in earlier.values())
            if name == before or (name is None and given and is_made_up(before)):
                return None
            after = name or made_up_name()
            words.store_name(connection, account, after, self._clock())
            return Deed("rename", player, old_words=before, new_words=after)

        return await self._change_words(by, player, step)

    async def retitle(self, by: Player | None, contest: str, title: str | None) -> list[Action]:
        """Every contest to which the same author gave the same title changes, as rematches do.

        The one that was named changes in the commit that logs it, and the log lists the others.
        """
        row, read = await self._contest(contest), self._database.read
        if not (author := row.titled_by):
            raise WrongState("That race has never had a title.", "no_title")
        theirs = await read(words.titles, author)
        before = theirs.get(contest)
        alike = [one for one, its in theirs.items() if its == before] or [contest]
        race, tournament = (contest, None) if isinstance(row, RaceRow) else (None, contest)
        deed = Deed("retitle", author, race=race, tournament=tournament, contests=alike)
        deed = deed._replace(old_words=before, new_words=title)

        def step(connection: Connection) -> list[Action]:
            if before != title and words.retitle(connection, author, [contest], [before], title):
                return [record(connection, deed, by, self._clock())]
            return []

        logged = await self._database.write(step)
        in_force = await read(actions.in_force, author, "retitle")
        if ours := [one for one in in_force.values() if contest in one.contests]:
            await self._set_titles(ours[-1])
        return logged

    async def disqualify(self, by: Player | None, game: str, *, undo: bool = False) -> list[Action]:
        """Take one result off its board, or put it back."""
        (found,) = await self._database.read(games.load, [game]) if is_id(game) else [None]
        if not found or not (race := found.row.race):
            raise NotFound(
                "No game in a race has that id. The standings' CSV lists them.", "no_race_game"
            )
        player, status = found.row.player.id, "in" if undo else "disqualified"
        ((_, entry),) = await self._database.read(races.entries_of, [(race, player)])
        await self._set_result(race, player, status)

        def is_news(connection: Connection) -> bool:
            """The log may be behind the race, if an earlier try failed between the two."""
            in_force = actions.in_force(connection, player, "disqualify").values()
            if any(one.game == game for one in in_force):
                return undo
            with_the_rest = any(race in one.contests for one in in_force)
            return entry.status != status or not (undo or with_the_rest)

        deed = Deed("disqualify", player, undo, game=game, race=race, contests=[race])
        return await self._log_if(is_news, by, deed)

    async def disqualify_all(self, by: Player | None, player: str) -> list[Action]:
        """It is logged first, so that what has been done can be taken back even after a failure."""
        await self._accounts.find(player)
        entered = await self._database.read(races.with_results_of, player)
        deed = Deed("disqualify", player, contests=entered)
        logged = await self._log_if(lambda _: bool(entered), by, deed)
        await self._set_results(player, entered, "disqualified")
        return logged

    async def requalify_all(self, by: Player | None, player: str) -> list[Action]:
        """Put back the results that `disqualify_all` took, but none that was taken by itself."""
        await self._accounts.find(player)
        in_force = await self._database.read(actions.in_force, player, "disqualify")
        whole = [number for number, deed in in_force.items() if deed.game is None]
        return [line for number in whole for line in await self.undo(by, number)]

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
        _check_impartial(by, player)
        await self._accounts.find(player, even_deleted=True)
        any_open = partial(reports.any_open, player=player, reason=reason)
        return await self._log_if(any_open, by, Deed("dismiss", player, reason=reason))

    async def undo(self, by: Player | None, action: int) -> list[Action]:
        """It leaves alone any name, title or result that has been changed again since."""
        if (found := await self._database.read(actions.get, action)) is None:
            raise NotFound("There is no such action in the log.", "no_action")
        deed, undone = found
        _check_impartial(by, deed.player)
        if deed.undo or deed.kind not in _CAN_BE_UNDONE:
            raise WrongState("That action can't be undone.", "action_is_final")
        if undone:
            if deed.kind in ("ban", "rename"):  # These are logged before the contests show them.
                await self._accounts.show_everywhere(deed.player)
            return []
        back = deed._replace(undo=True, old_words=deed.new_words, new_words=deed.old_words)
        match deed.kind:
            case "ban":
                return await self.ban(by, deed.player, undo=True)
            case "rename":
                step = partial(self._undo_rename, back, action)
                return await self._change_words(by, deed.player, step, undoes=action)
            case "retitle":  # A deletion erases the words that it would bring back.
                has_words = bool(deed.old_words or deed.new_words)
                await self._accounts.find(deed.player, even_deleted=has_words)
                await self._set_titles(back)
            case "disqualify":
                in_force = await self._database.read(actions.in_force, deed.player, "disqualify")
                later = (one.contests for number, one in in_force.items() if number > action)
                await self._set_results(
                    deed.player, sorted(set(deed.contests).difference(*later)), "in"
                )
        return await self._log_if(partial(_stands, action=action), by, back, undoes=action)

    def _undo_rename(
        self, back: Deed, action: int, connection: Connection, account: Account
    ) -> Deed | None:
        if not _stands(connection, action):
            return None
        if back.new_words and account.unmasked.name == back.old_words:
            words.store_name(connection, account, back.new_words, self._clock())
            return back
        return back._replace(old_words=None, new_words=None)  # They have another name by now.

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

    async def _set_titles(self, deed: Deed) -> None:
        change = partial(
            words.retitle, author=deed.player, old=[deed.old_words], new=deed.new_words
        )
        for some in chunks(deed.contests, CONTESTS_AT_ONCE):
            await self._database.write(partial(change, contests=some))

    async def _set_result(self, race: str, player: str, status: str) -> None:
        step = partial(steps.set_status, player=player, status=status)
        await self._writers.races.change(race, step, player)

    async def _set_results(self, player: str, entered: Sequence[str], status: str) -> None:
        async def unless_removed(race: str) -> None:
            with contextlib.suppress(WrongState):
                await self._set_result(race, player, status)

        for some in chunks(entered, CONTESTS_AT_ONCE):
            await asyncio.gather(*map(unless_removed, some))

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

    async def _log_if(
        self,
        is_news: Callable[[Connection], bool],
        by: Player | None,
        deed: Deed,
        undoes: int | None = None,
    ) -> list[Action]:
        """The player is locked, so that of two servers only one finds it to be news."""

        def step(connection: Connection) -> list[Action]:
            players.lock(connection, deed.player)
            if not is_news(connection):
                return []
            return [record(connection, deed, by, self._clock(), undoes)]

        return await self._database.write(step)


def _stands(connection: Connection, action: int) -> bool:
    found = actions.get(connection, action)
    return found is not None and not found[1]


def _check_impartial(by: Player | None, player: str) -> None:
    if by and by.id == player:
        raise Forbidden("This is about you, so another moderator must decide it.", "own_case")
