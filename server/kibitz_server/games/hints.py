"""Hints, for players and for the house bots."""

from kibitz_games.shared.hints import kept

from ..workers import AT_ONCE
from ..workers.pool import Pool, cores
from .loaded import LoadedGame


class Hints:
    def __init__(self, most_advisers: int) -> None:
        self.advisers = Pool("adviser", min(most_advisers, cores()), AT_ONCE)

    async def next_move(self, loaded: LoadedGame) -> str | None:
        """The adviser is given only the cards seen, so it has no secret to give away."""
        if loaded.state.last.stuck:
            return None
        play = loaded.state.play
        hints = loaded.hinted and loaded.hinted.onward_from(play.rules, play.position)
        if not hints:
            about = {"game": loaded.row.id, "seq": loaded.seq}  # Its cards may be sealed.
            search = self.advisers.run("hints", loaded.row.variant, *play.recalled(), about=about)
            hints = await search or []
        loaded.hinted = kept(play.position, hints)
        return hints[0] if hints else None
