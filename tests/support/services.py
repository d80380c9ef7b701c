"""Throwaway PostgreSQL and Redis servers on free loopback ports."""

import asyncio
import contextlib
import itertools
import os
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

from kibitz_server.store.fence import DECLARE

from .process import free_port
from .programs import program

MEMORY = Path("/dev/shm")


def self_signed(folder):
    """The paths of a new certificate for 127.0.0.1, and of its key."""
    certificate, key = Path(folder, "server.crt"), Path(folder, "server.key")
    request = "req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=test"
    command = [program("openssl", install="apt-get install openssl"), *request.split()]
    command += ["-addext", "subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key]
    subprocess.run(command, check=True, capture_output=True)
    return certificate, key


class Postgres:
    """Use as `with Postgres() as postgres`. `stop` and `start` keep its data and port.

    The user `kibitz` needs no password, and any other does. It offers TLS, with `certificate`.
    """

    def __init__(self, fsync="off"):
        self._fsync = fsync  # It matters only if the machine itself fails, and in a benchmark.
        self._bin = Path(program("initdb", install="apt-get install postgresql")).resolve().parent
        # PostgreSQL won't run as root, and its own user can't enter pytest's folders.
        self._user = "postgres" if os.geteuid() == 0 else None
        # Each database is 300 files, and a disk can take half a minute to delete them all.
        roomy = MEMORY.is_dir() and shutil.disk_usage(MEMORY).free > 4 * 2**30
        home = MEMORY if roomy and fsync == "off" else None
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="kibitz-pg-", dir=home)), free_port()
        self._names = itertools.count(1)

    def __enter__(self):
        if self._user:
            shutil.chown(self.folder, self._user)
        self._run("initdb", "-D", "data", "-U", "kibitz", "-A", "trust", "-E", "UTF8", "--no-sync")
        self.certificate, key = self_signed(self.folder / "data")
        if self._user:
            shutil.chown(key, self._user)
        rules = ["local all all trust", "host all kibitz all trust", "host all all all md5"]
        (self.folder / "data" / "pg_hba.conf").write_text("\n".join(rules))
        self.start()
        return self

    def __exit__(self, *_):
        self.stop("immediate", check=False)
        shutil.rmtree(self.folder)

    def _run(self, name, *arguments, check=True):
        command = [self._bin / name, *arguments]
        done = subprocess.run(command, cwd=self.folder, user=self._user, capture_output=True)
        assert not (check and done.returncode), done.stderr
        return done.stdout.decode()

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder} -c ssl=on -c fsync={self._fsync}"
        if self._fsync == "off":  # Autovacuum would visit every test's database once a minute.
            options += " -c autovacuum=off"
        self._run("pg_ctl", "start", "-w", "-D", "data", "-l", "log", "-o", options)

    def stop(self, mode="fast", check=True):
        self._run("pg_ctl", "stop", "-w", "-D", "data", "-m", mode, check=check)

    def sql(self, statement, url=None):
        """What psql prints. It declares the schema, as whoever writes by hand must."""
        where = url or self._url("postgres")
        return self._run("psql", "-XAtq", "-c", DECLARE, "-c", statement, where).strip()

    def new_database(self, options=""):
        """The URL of an empty database."""
        name = f"kibitz{next(self._names)}"
        self.sql(f"CREATE DATABASE {name} {options}")
        return self._url(name)

    def _url(self, name):
        return f"postgresql://kibitz@127.0.0.1:{self.port}/{name}?sslmode=disable"


class Redis:
    """Use as `with Redis() as redis`. Arguments go to the server.

    With `tls`, a folder for its certificate, it speaks only TLS.
    """

    def __init__(self, *arguments, tls=None):
        self._program = program(
            "redis-server", "valkey-server", install="apt-get install redis-server"
        )
        self._arguments, self.port = arguments, free_port()
        self.url = f"redis{'s' if tls else ''}://127.0.0.1:{self.port}"
        if tls:
            self.certificate, key = self_signed(tls)
            self._arguments += ("--port", "0", "--tls-port", str(self.port))
            self._arguments += ("--tls-cert-file", self.certificate, "--tls-key-file", key)
            self._arguments += ("--tls-auth-clients", "no")

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        where = ("--bind", "127.0.0.1", "--port", str(self.port), "--save", "")
        command = [self._program, *where, *self._arguments]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        while self.process.poll() is None:
            with socket.socket() as probe:
                if not probe.connect_ex(("127.0.0.1", self.port)):
                    return
            time.sleep(0.02)
        raise AssertionError("Redis didn't start")

    def stop(self):
        self.process.kill()
        self.process.wait()


class Wire:
    """A loopback relay to the service at `url`, which can be made to fail. Use as `async with`."""

    def __init__(self, url):
        self._url, self._target = url, urlsplit(url).port
        self._links = set()
        self.silent = False
        """While true, nothing gets through, and no link is closed."""
        self.lose_answer_to = None
        """The next message holding these bytes gets through, but its answer cuts the link."""
        self.only_after = b""
        """That happens only on a link that has sent these first, and so not to a chore."""

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._link, "127.0.0.1", 0)
        port = self._server.sockets[0].getsockname()[1]
        self.url = self._url.replace(f":{self._target}", f":{port}")
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for link in self._links:
            link.cancel()
        await asyncio.gather(*self._links, return_exceptions=True)

    async def _link(self, from_client, to_client):
        self._links.add(asyncio.current_task())
        from_service, to_service = await asyncio.open_connection("127.0.0.1", self._target)
        doomed = armed = False

        async def pump(reader, writer):
            nonlocal doomed, armed
            with contextlib.closing(writer), contextlib.suppress(OSError):
                while (data := await reader.read(2**16)) and not (doomed and writer is to_client):
                    if writer is to_service and self.lose_answer_to:
                        armed = armed or self.only_after in data
                        if armed and self.lose_answer_to in data:
                            doomed, self.lose_answer_to, self.only_after = True, None, b""
                    if not self.silent:
                        writer.write(data)

        with contextlib.suppress(asyncio.CancelledError):
            await asyncio.gather(pump(from_client, to_service), pump(from_service, to_client))
