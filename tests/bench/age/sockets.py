"""One lap of the socket's requests. Each script ends whatever it begins."""

import contextlib
import time

from kibitz_server.clock import DAY_MS
from kibitz_server.ids import new_letters
from tests.support.cases import WIN, WINS

from ..year import MODERATOR, PAGE, VETERAN, token_of
from .routes import FIRST

DEALS_A_LAP = 8
_OWN_DEAL = {"variant": WIN["variant"], "deal": WIN["deal"]}


def account(visit):
    with visit.veteran() as link:
        ask = link.ask
        for kind in ("ping", "following", "devices", "key.create"):
            ask(kind)
        for subject in ("following", "account", "lobby", "results"):
            ask(f"{subject}.watch")
            ask(f"{subject}.unwatch")
        ask("notices.watch")
        ask("notices.read", until=1)
        ask("preferences", audience="public")
        ask("pair.check", code=(code := ask("pair")["code"]))
        with visit.link("with a code", code=code, device="Tablet"):
            pass
        device = link.untimed("devices")["devices"][-1]["id"]
        ask("device.rename", device=device, label="Old tablet")
        ask("device.remove", device=device)
        for following in (True, False):
            ask("follow", player=MODERATOR, following=following)
        ask("player.watch", player=VETERAN)
        ask("player.unwatch", player=VETERAN)
        ask("token.replace")
        link.untimed("token.replace", token=visit.token)
    with visit.stranger() as link:
        link.ask("player.delete", note="a new player", name=link.hello["player"]["name"])


def playing(visit):
    with visit.veteran() as link, visit.stranger() as other:
        ask, moves = link.ask, WIN["moves"]
        if len(visit.cast.games) > 1:
            other.ask("watch", note=FIRST, game=visit.cast.games.pop())
        state = ask("start", variant="klondike", winnable=True, key=new_letters(20))["game"]
        game = state["id"]
        for kind in ("watch", "gallery.watch"):
            other.ask(kind, game=game)
        other.ask("gallery.react", game=game, reaction="applause")
        other.ask("gallery.call", game=game, seq=1, move=moves[0])
        for kind in ("gallery.unwatch", "unwatch"):
            other.ask(kind, game=game)
        ask("move", game=game, seq=1, move=moves[0])
        ask("undo", game=game, seq=2)
        ask("redo", game=game, seq=3)
        ask("resign", game=game)
        almost = " ".join(moves[:-1])
        state = ask("start", note="with moves", moves=almost, **_OWN_DEAL)["game"]
        ask("finish", game=state["id"], seq=state["seq"])
        # With every card in sight, a hint first looks for a race on the same deal.
        case = WINS["freecell"]
        terms = {"variant": "freecell", "deal": case["deal"], "moves": " ".join(case["moves"][:-1])}
        game = link.untimed("start", **terms)["game"]["id"]
        ask("hint", game=game)
        link.untimed("resign", game=game)


def racing(visit):
    with visit.veteran() as link, visit.stranger() as other:
        ask, cast = link.ask, visit.cast
        ask("daily", variant="klondike", top=PAGE)
        if len(cast.duels) > 1:
            ask("race.watch", note=FIRST, race=cast.duels.pop())
        ask("race.watch", race=cast.duels[0])
        ask("race.unwatch", race=cast.duels[0])
        terms = {"title": "Lunch", "countdown_ms": 1000, "key": new_letters(20)}
        race = ask("race.create", **terms, **_OWN_DEAL)["race"]["id"]
        for kind in ("race.join", "race.leave", "race.join"):
            ask(kind, race=race)
        other.untimed("race.join", race=race)
        ask("race.cohost", race=race, player=other.id)
        ask("race.remove", race=race, player=other.id)
        ask("race.lock", race=race)
        ask("race.start", race=race)
        link.until("event")
        ask("race.end", race=race)
        ask("race.cancel", race=ask("race.rematch", race=race)["race"]["id"])


def duelling(visit):
    with visit.veteran() as link:
        link.ask("duel.seek", variant="spider", wait_ms=60_000)
        link.ask("duel.unseek")
        with visit.timing("duel.seek", "until an open run is taken"):
            link.untimed("duel.seek", variant="klondike", wait_ms=0)
            race = link.until("duel")["race"]["id"]
        game = link.untimed("race.join", race=race)["game"]["id"]
        link.untimed("move", game=game, seq=1, move=WIN["moves"][0])
        link.ask("resign", note="in a duel", game=game)
        race = link.ask("duel.house", variant="klondike")["race"]["id"]
        with contextlib.suppress(AssertionError):  # After a long pause it has been dealt already.
            link.untimed("race.cancel", race=race)


def tournaments(visit):
    with visit.veteran() as link, visit.stranger() as other:
        ask, left = link.ask, visit.cast.tournaments
        if len(left) > 1:
            ask("tournament.watch", note=FIRST, tournament=left.pop())
        for kind in ("tournament.watch", "tournament.unwatch"):
            ask(kind, tournament=left[0])
        cup = {"tournament": ask("tournament.create", title="Cup")["tournament"]["id"]}
        ask("tournament.join", **cup)
        other.untimed("tournament.join", **cup)
        tomorrow = round(time.time() * 1000) + DAY_MS
        race = ask("tournament.round", starts_at=tomorrow, **cup, **_OWN_DEAL)["race"]["id"]
        visit.get("/api/races/{id}/calendar.ics", race)
        for kind in ("tournament.cohost", "tournament.remove"):
            ask(kind, player=other.id, **cup)
        for kind in ("tournament.lock", "tournament.leave", "tournament.end"):
            ask(kind, **cup)


def moderating(visit):
    with visit.link("a moderator", token=token_of(MODERATOR)) as link, visit.stranger() as other:
        ask, cast = link.ask, visit.cast
        other.ask("report", player=VETERAN, reason="cheating", game=cast.race_games[0])
        ask("mod.dismiss", player=VETERAN, reason="cheating")
        (action,) = ask("mod.disqualify", game=cast.race_games[0])["actions"]
        ask("mod.undo", action=action["id"])
        race = other.untimed("race.create", title="Rude", **_OWN_DEAL)["race"]["id"]
        ask("mod.retitle", note="a new player", contest=race)
        other.untimed("race.cancel", race=race)
        for kind in ("mod.rename", "mod.ban"):
            ask(kind, note="a new player", player=other.id)


def renaming(visit):
    with visit.link("with a new name", token=visit.token, name=f"Veteran {new_letters(6)}"):
        pass


SCRIPTS = account, playing, racing, duelling, tournaments, moderating
