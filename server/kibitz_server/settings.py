"""Every setting. Each is a flag, `--max-games`, and a variable, `KIBITZ_MAX_GAMES`."""

from datetime import tzinfo
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BaseModel, ConfigDict, Field
from yarl import URL

from kibitz_games.catalogue import EXPERTS
from kibitz_protocol.notation import read_name
from kibitz_protocol.zones import read_zone

LOBBY_SHARE = 3
"""Games, and races, that an address has in the lobby before others' come first."""

ANY_SITE = "*"

_PLATFORM_VARIABLES = ("port", "database_url", "redis_url")


def variable(setting: str) -> str:
    return setting.upper() if setting in _PLATFORM_VARIABLES else f"KIBITZ_{setting.upper()}"


def flag(setting: str) -> str:
    return f"--{setting.replace('_', '-')}"


def time_zone(text: str) -> tzinfo:
    """A zone's exact name means that zone, whatever it looks like. Raises ValueError."""
    try:
        return ZoneInfo(text)
    except (KeyError, ValueError, OSError):
        return read_zone(text)


def _zone(text: str) -> str:
    time_zone(text)
    return text


def _variant(text: str) -> str:
    if (variant := text.strip().lower()) not in EXPERTS:
        raise ValueError(f"it should be one of {', '.join(EXPERTS)}")
    return variant


def origin(text: str) -> str:
    """A site's address as a browser names it, or "" for what is none."""
    try:
        url = URL(text)
        return str(url.origin()) if url.scheme in ("http", "https") and url.path == "/" else ""
    except ValueError:
        return ""


def _origins(text: str) -> str:
    given = [one for one in text.replace(",", " ").split() if one != "none"]
    sites = [one if one == ANY_SITE else origin(one) for one in given]
    if not all(sites):
        raise ValueError(f"it should be sites such as https://example.org, or {ANY_SITE} for any")
    return " ".join(sites)


def _contact(text: str) -> str:
    return read_name(text, "contact", 200)


def _public_url(text: str) -> str:
    if not (site := origin(text if "://" in text else f"https://{text}")):
        raise ValueError("it should be a site's address with no path, such as https://example.org")
    return site


def _count(default: int, description: str, least: int = 1, most: int = 10**9) -> Any:
    return Field(default, ge=least, le=most, description=description)


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", validate_default=True)

    host: str = Field(
        "127.0.0.1", description="Address to listen on, or all for every IPv4 and IPv6 address."
    )
    port: int = _count(8000, "Port to listen on.", least=0, most=65535)
    database_url: str = Field(
        "sqlite:///kibitz.db",
        repr=False,
        description="The database: sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME.",
    )
    redis_url: str | None = Field(
        None,
        repr=False,
        description="A Redis that links the servers that share a PostgreSQL database.",
    )
    redis_verify: bool = Field(
        True, description="Check a rediss:// certificate; off accepts a self-signed one."
    )
    site_name: Annotated[str, AfterValidator(read_name)] = Field(
        "Kibitz", description="What the site is called, in its masthead, titles and previews."
    )
    contact: Annotated[str, AfterValidator(_contact)] | None = Field(
        None, description="Who runs the site, and an email address or a link, for its About page."
    )
    public_url: Annotated[str, AfterValidator(_public_url)] | None = Field(
        None, description="The site's address, such as https://example.org, for links and QR codes."
    )
    time_zone: Annotated[str, AfterValidator(_zone)] = Field(
        "UTC", description="Where the dailies close at midnight: Europe/Paris, paris or UTC+2."
    )
    featured_daily: Annotated[str, AfterValidator(_variant)] = Field(
        "klondike", description="The variant whose daily race the home page leads with."
    )
    bots: int = _count(3, "House bots that keep the lobby lively.", least=0, most=50)
    reserve: int = _count(100, "Proven deals to keep for each variant; 0 proves none.", least=0)
    crowd_reserve: int = _count(
        300, "Proven deals to keep for a variant that is quick to prove, or in demand.", least=0
    )
    pack: bool = Field(True, description="Pack finished games in the background.")
    deep_reviews: bool = Field(
        True, description="Go on with undecided reviews, using CPU time that nothing else wants."
    )
    log_level: Literal["debug", "info", "warning", "error"] = Field(
        "info", description="debug, info, warning or error."
    )
    proxies: int = _count(
        0, "Proxies in front of the server, each adding to X-Forwarded-For.", least=0
    )
    origins: Annotated[str, AfterValidator(_origins)] = Field(
        "none",
        description="Other sites whose pages may use the server, with commas between; * is any.",
    )
    metrics_token: str | None = Field(
        None,
        repr=False,
        description="A bearer token with which /metrics can be read from anywhere.",
    )

    rate_limits: bool = Field(
        True, description="Set to off to lift every rate, and every count for an address."
    )
    connection_rate: int = _count(
        50, "Cost of the requests that a connection may make each second."
    )
    address_rate: int = _count(3000, "Cost of the requests that an address may make each second.")
    burst_seconds: int = _count(6, "Seconds' worth of requests that may come at once.")
    new_players: int = _count(600, "New players and renames an hour for each address.")
    load_rate: int = _count(
        2000, "Events a second that an address may have loaded from the database."
    )
    daily_events: int = _count(2_000_000, "Events that each address may store in a day.")
    new_reviews: int = _count(600, "Games newly reviewed an hour for each address.")
    max_address_connections: int = _count(
        2000, "WebSockets for each address, and as many other connections."
    )
    max_connections: int = _count(50_000, "WebSockets in all, and as many other connections.")
    max_subscriptions: int = _count(
        500,
        "Games, galleries, races, tournaments and players that a connection watches."
        " Those that are over make way.",
    )
    max_games: int = _count(500, "A player's unfinished games begun in the last day.")
    max_devices: int = _count(20, "Devices that one player has paired.")
    max_follows: int = _count(200, "Players that one player follows.", most=1000)
    max_races: int = _count(50, "Unfinished races that one player hosts, apart from rounds.")
    max_open_runs: int = _count(
        10, "A player's duels of one variant that wait for a rival. One more ends the oldest."
    )
    max_house_races: int = _count(
        100, "Races that the house bot plays at once on a server; 0 turns them off.", least=0
    )
    max_tournaments: int = _count(20, "Open tournaments that one player hosts.")
    max_rounds: int = _count(100, "Rounds in a tournament, including cancelled ones.")
    max_entrants: int = _count(2000, "Entrants in a live race, and members of a tournament.")
    max_daily_entrants: int = _count(500_000, "Entrants in a daily race.")
    max_events: int = _count(
        10_000, "Events in a game, after which it can only be finished or resigned.", least=2
    )
    max_game_memory_mb: int = _count(256, "Megabytes for the games in memory.")
    max_contest_memory_mb: int = _count(128, "Megabytes for the races and tournaments in memory.")
    max_advisers: int = _count(
        8, "Processes that work out hints at once, and never more than the machine has cores."
    )
    max_queued_reviews: int = _count(200, "Games waiting for their review.")
    max_page: int = _count(1000, "Rows in a page of standings, days or races.")
    max_frame_bytes: int = _count(16 * 1024, "Bytes in a message from a client.", least=512)
    max_nesting: int = _count(8, "Depth of the JSON in a request.", most=100)
    max_backlog_bytes: int = _count(
        512 * 1024, "Bytes that may wait for a slow reader before it is dropped.", least=128 * 1024
    )
    handshake_ms: int = _count(
        10_000,
        "Milliseconds for a client to send a whole HTTP request or handshake,"
        " or to read more of an answer.",
        least=50,
    )
    ping_ms: int = _count(
        20_000,
        "Milliseconds between pings. A peer that is silent for two is dropped.",
        least=50,
        most=25_000,
    )
