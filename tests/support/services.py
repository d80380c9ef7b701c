"""Throwaway PostgreSQL and Redis servers on free loopback ports."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

from .process import free_port
from .programs import program


class Postgres:
    """Use as `with Postgres() as postgres`. `stop` and `start` keep its data and port."""

    def __init__(self):
        self._bin = Path(program("initdb", install="apt-get install postgresql")).resolve().parent
        # PostgreSQL won't run as root, and its own user can't enter pytest's folders.
        self._user = "postgres" if os.geteuid() == 0 else None
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="kibitz-pg-")), free_port()
        self._names = itertools.count(1)

    def __enter__(self):
        if self._user:
            shutil.chown(self.folder, self._user)
        self._run("initdb", "-D", "data", "-U", "kibitz", "-A", "trust", "-E", "UTF8", "--no-sync")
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
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder}"
        self._run("pg_ctl", "start", "-w", "-D", "data", "-l", "log", "-o", options)

    def stop(self, mode="fast", check=True):
        self._run("pg_ctl", "stop", "-w", "-D", "data", "-m", mode, check=check)

    def sql(self, statement, url=None):
        return self._run("psql", "-XAtc", statement, url or self._url("postgres")).strip()

    def new_database(self):
        """The URL of an empty database."""
        name = f"kibitz{next(self._names)}"
        self.sql(f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, name):
        return f"postgresql://kibitz@127.0.0.1:{self.port}/{name}"


class Redis:
    """Use as `with Redis() as redis`. Arguments go to the server."""

    def __init__(self, *arguments):
        self._program = program(
            "redis-server", "valkey-server", install="apt-get install redis-server"
        )
        self._arguments, self.port = arguments, free_port()
        self.url = f"redis://127.0.0.1:{self.port}"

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
