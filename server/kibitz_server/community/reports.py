"""Taking players' reports."""

from kibitz_protocol import Player, requests
from kibitz_protocol.errors import BadRequest

from ..access import no_such_game
from ..clock import Clock
from ..contests.caches import Contests
from ..ids import digest, is_id
from ..players.accounts import Accounts
from ..store import Database, games, races, reports
from ..store.reports import NewReport
from ..store.rows import RaceRow, TournamentRow
from ..store.search import folded


class Reports:
    def __init__(
        self, database: Database, accounts: Accounts, contests: Contests, clock: Clock
    ) -> None:
        self._contests = contests
        self._database, self._accounts, self._clock = database, accounts, clock
        self._add = database.writes(reports.add)

    async def take(self, reporter: Player, request: requests.Report) -> None:
        """A title is held against whoever gave it, who may not be the host that was named.

        A deleted player has no name, but their titles and results are still there to report.
        """
        contest, game = await self._contest(request), await self._game(request)
        author = contest.titled_by if contest and request.reason == "title" else None
        player, of_name = author or request.player, request.reason == "name"
        account = await self._accounts.find(player, even_deleted=not of_name)
        if player == reporter.id:
            raise BadRequest("You can't report yourself.", "report_yourself", field="player")
        report = NewReport(player, request.reason, "", reporter.id, self._clock())
        if of_name:
            name = account.unmasked.name
            report = report._replace(about=digest(folded(name).decode()), words=name)
        elif request.reason == "cheating" and game:
            report = report._replace(about=game, game=game)
        elif contest:
            race, tournament = (contest.id, None) if request.race else (None, contest.id)
            words = contest.title if author else None
            report = report._replace(
                about=contest.id, words=words, race=race, tournament=tournament
            )
        await self._add(report)

    async def _contest(self, request: requests.Report) -> RaceRow | TournamentRow | None:
        """Its race if it names one, and otherwise its tournament."""
        if request.race is not None:
            return (await self._contests.races.get(request.race, exact=False)).row
        if request.tournament is not None:
            return (await self._contests.tournaments.get(request.tournament, exact=False)).row
        return None

    async def _game(self, request: requests.Report) -> str | None:
        """The game that it names, or else the player's game in the race that it names."""
        if request.game is None:
            if not (request.race and is_id(request.player)):
                return None
            seats = await self._database.read(races.entries_of, [(request.race, request.player)])
            return seats[0][1].game if seats else None
        ids = [request.game] if is_id(request.game) else []
        stored = next(iter(await self._database.read(games.load, ids)), None)
        if not stored or stored.row.audience == "nobody":
            raise no_such_game()
        if stored.row.player.id != request.player:
            raise BadRequest("That game is another player's.", "not_their_game", field="game")
        return request.game
