"""The proxy that the environment names, read once for the socket and for HTTP alike."""

from dataclasses import dataclass, field
from urllib.parse import quote, unquote, urlsplit
from urllib.request import getproxies, proxy_bypass

from kibitz_protocol.errors import BadRequest

from .address import is_local

_PORTS = {"http": 80, "https": 443} | dict.fromkeys(
    ("socks4", "socks4a", "socks5", "socks5h"), 1080
)


@dataclass
class Proxy:
    """As a string it has no credentials, and may be shown."""

    scheme: str
    host: str
    port: int
    user: str | None = field(repr=False)
    password: str | None = field(repr=False)

    def __str__(self) -> str:
        return f"{self.scheme}://{f'[{self.host}]' if ':' in self.host else self.host}:{self.port}"

    @property
    def url(self) -> str:
        if self.user is None:
            return str(self)
        secret = ":".join(quote(part or "", safe="") for part in (self.user, self.password))
        return str(self).replace("://", f"://{secret}@")


def proxy_for(server: str) -> Proxy | None:
    """Raises BadRequest if the setting can't be read, without repeating it."""
    if is_local(server) or proxy_bypass(urlsplit(server).netloc):
        return None
    secure, settings = server.startswith("https"), getproxies()
    for name in (
        ("wss", "socks", "https", "all") if secure else ("ws", "socks", "https", "http", "all")
    ):
        if name in settings:
            try:
                return _read(settings[name].strip(), socks=name == "socks")
            except (KeyError, ValueError):
                raise BadRequest(
                    f"The proxy in {name}_proxy isn't an address such as http://host:3128 or "
                    "socks5://host:1080."
                ) from None
    return None


def _read(setting: str, *, socks: bool) -> Proxy:
    scheme, rest = setting.split("://", 1) if "://" in setting else ("http", setting)
    scheme = scheme.lower()
    if scheme == "socks" or (socks and scheme == "http"):  # As a system's own settings say it.
        scheme = "socks5h"
    secret, _, place = rest.rpartition("@")  # A password may hold anything, unescaped.
    parts, usual_port = urlsplit(f"//{place}"), _PORTS[scheme]
    if not (host := (parts.hostname or "").encode("idna").decode()):
        raise ValueError
    user, _, password = map(unquote, secret.partition(":"))
    credentials = (user, password) if secret else (None, None)
    return Proxy(scheme, host, parts.port or usual_port, *credentials)
