"""One lap of the HTTP routes. Those whose answers grow with a history are in `wholes`."""

from kibitz_server.web.pages import PAGES

from ..year import MODERATOR, NEWCOMER, PAGE, VETERAN, token_of

FIRST = "first read"
_FIXED = (
    *("/healthz", "/metrics", "/api/asyncapi.json", "/api/site", "/api/variants", "/api/refusals"),
    *("/app.webmanifest", "/worker.js", "/favicon.ico", "/apple-touch-icon.png"),
    *("/apple-touch-icon-precomposed.png", "/api/replays", "/api/tournaments"),
)


def site(visit):
    cast, get, edition = visit.cast, visit.get, "0" * 12
    for route in _FIXED:
        get(route)
    get("/static/{file}", "icons/48.png")
    get("/static/{edition}/{file}", edition, "icons/48.png")
    get("/static/{edition}-{language}/{file}", edition, "en", "icons/48.png")
    get("/api/qr.svg", link="https://example.org/")
    get("/api/qr.svg", method="POST", body="https://example.org/")
    get("/api/cookie", method="POST", token="", optional="true")
    subjects = {"game": cast.games[0], "beat": cast.games[0], "race": cast.races[0]}
    subjects |= {"tournament": cast.tournaments[0], "player": VETERAN}
    for route in PAGES:
        get(route, subjects.get(route.split("/")[1], "klondike"))
    get("/daily/{variant}", "klondike", note="a shared result", date=cast.days[0], by=VETERAN)


def games(visit):
    cast, get = visit.cast, visit.get
    if len(cast.games) > 1:
        get("/api/games/{id}", cast.games.pop(), note=FIRST)
    for part in ("", "/splits", "/odds", "/timing", "/challenge"):
        get("/api/games/{id}" + part, cast.games[0])
    for part in ("/review", "/solution"):
        get("/api/games/{id}" + part, cast.reviewed[0])


def contests(visit):
    cast, get = visit.cast, visit.get
    for route, left in ("/api/races/{id}", cast.races), ("/api/tournaments/{id}", cast.tournaments):
        if len(left) > 1:
            get(route, left.pop(), note=FIRST)
        get(route, left[0])
    get("/api/races/{id}/solution", cast.duels[0])
    get("/api/races/{id}/standings.csv", cast.races[0])
    get("/api/tournaments/{id}/standings.csv", cast.tournaments[0])
    daily, day = "/api/daily/{variant}", cast.days[0]
    if len(cast.days) > 1:
        get(daily, "klondike", note=FIRST, date=cast.days.pop(), limit=PAGE)
    get(daily, "klondike", limit=PAGE)
    get(daily, "klondike", note="an old one", date=day, limit=PAGE)
    get(daily, "klondike", note="those followed", date=day, following="true", limit=5)
    get(daily, "klondike", note="with its par", bots="true", limit=0)
    get(f"{daily}/days", "klondike", limit=7)
    for period in ("week", "month"):
        get(daily + "/{period}", "klondike", period, note=period, date=cast.latest, limit=PAGE)
    get("/api/ratings/{variant}", "klondike", limit=PAGE)


def players(visit):
    get, player = visit.get, "/api/players/{id}"
    get("/api/players", name="l", limit=5)
    for note, token in (None, None), ("to a visitor", ""):
        for part in ("", "/games", "/races", "/tournaments"):
            get(player + part, VETERAN, note=note, token=token)
    for who in (NEWCOMER, VETERAN) * 3:  # By turns, since the first of a kind is always slower.
        get(player, who, note=f"the {who}'s", token=token_of(who))
    get(f"{player}/games", VETERAN, note="unfinished", unfinished="true", limit=5)
    get(player + "/ratings/{variant}", VETERAN, "klondike", limit=PAGE)
    get(f"{player}/runs", VETERAN)
    for route in ("/api/mod/reports", "/api/mod/log", "/api/mod/players/{id}"):
        get(route, VETERAN, token=token_of(MODERATOR))
    get(f"{player}/games.jsonl", NEWCOMER, note="a newcomer's")
    get(f"{player}/export", NEWCOMER, note="a newcomer's", token=token_of(NEWCOMER))


SCRIPTS = site, games, contests, players
