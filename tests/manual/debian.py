"""The files of the manual's Debian setup, moved into a folder so that a test can run them."""

import contextlib
import os
import re
import shlex
import socket
import ssl
import subprocess

from tests.manual.pages import text
from tests.support.process import BIN, clean_environment, free_port, until
from tests.support.programs import program

FILES = "docs/hosting/debian"
UNITS = "kibitz.service", "kibitz-backup.service", "kibitz-backup.timer"
# Caddy must ask no public CA, trust nothing system-wide, and listen only on loopback.
PRIVATE_CADDY = """{
    local_certs
    skip_install_trust
    ocsp_stapling off
    admin off
    auto_https disable_redirects
    default_bind 127.0.0.1
}
"""


def caddy_program():
    return program("caddy", install="apt-get install caddy")


def caddy_environment(folder):
    homes = ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME")
    return {"PATH": os.environ["PATH"]} | dict.fromkeys(homes, str(folder))


def values(unit, key):
    return re.findall(rf"^{key}=(.*)$", unit, re.MULTILINE)


class Machine:
    """Only the paths, the site's address, the ports and the user differ from the manual's."""

    def __init__(self, folder):
        self.folder, self.port, self.https_port = folder, free_port(), free_port()
        while self.https_port == self.port:
            self.https_port = free_port()
        self.url = f"https://localhost:{self.https_port}"
        self.state, self.backups = folder / "state", folder / "backups"
        self.authority = folder / "caddy/pki/authorities/local/root.crt"
        self._moves = {
            "/opt/kibitz/current/bin": BIN,
            "/etc/kibitz.env": folder / "kibitz.env",
            "/var/lib/kibitz": self.state,
            "/var/backups/kibitz": self.backups,
            "/usr/sbin/runuser -u kibitz -- ": "",
            "cards.example.org": self.url.removeprefix("https://"),
            "8001": self.port,
        }
        self.state.mkdir()
        self.backups.mkdir()
        for name in (*UNITS, "kibitz.env", "Caddyfile", "kibitz-server"):
            (folder / name).write_text(self.moved(text(f"{FILES}/{name}")))

    def moved(self, original):
        anything = "|".join(map(re.escape, self._moves))
        return re.sub(anything, lambda found: str(self._moves[found[0]]), original)

    def commands(self, unit):
        """Its command lines, as systemd reads them."""
        lines = values((self.folder / unit).read_text(), "ExecStart")
        for line in lines:
            assert not re.search("[$%]", re.sub(r"\$\$|%%", "", line)), "systemd would expand this"
        return [shlex.split(line.replace("$$", "$").replace("%%", "%")) for line in lines]

    def environment(self, unit):
        (file,) = values((self.folder / unit).read_text(), "EnvironmentFile")
        with open(file) as lines:
            settings = shlex.split(lines.read(), comments=True)
        return clean_environment() | dict(one.split("=", 1) for one in settings)

    def run_once(self, unit):
        """Run a one-shot unit, which stops at its first failure. Gives whether it succeeded."""
        env = self.environment(unit)
        return all(subprocess.call(one, env=env, cwd="/") == 0 for one in self.commands(unit))

    @contextlib.asynccontextmanager
    async def caddy(self):
        """Run Caddy, and give a TLS context that trusts its own CA and no other."""
        config = self.folder / "Caddyfile"
        config.write_text(PRIVATE_CADDY + config.read_text())
        command = [caddy_program(), "run", "--config", config]

        def has_certificate():
            assert process.poll() is None, "Caddy has stopped."
            with contextlib.suppress(OSError):
                trust = ssl.create_default_context(cafile=self.authority)
                with (
                    socket.create_connection(("127.0.0.1", self.https_port), 20) as link,
                    trust.wrap_socket(link, server_hostname="localhost"),
                ):
                    return trust

        with subprocess.Popen(command, env=caddy_environment(self.folder)) as process:
            try:
                yield await until(has_certificate, 60)
            finally:
                process.kill()
