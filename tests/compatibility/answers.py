"""Putting the same questions to the release that froze a database, and to each later one."""

import csv
import io
import json
import zipfile

from tests.support.days import Days


def _unzipped(body):
    """A player's own data, without the records of their games."""
    with zipfile.ZipFile(io.BytesIO(body)) as archive:
        lists = [name for name in archive.namelist() if name.endswith(".jsonl")]
        files = {name: list(map(json.loads, archive.read(name).splitlines())) for name in lists}
        return files | {"player.json": json.loads(archive.read("player.json"))}


class Asker:
    """A question is a player's name in `tokens`, and an HTTP path or a request for their socket."""

    def __init__(self, club, tokens):
        self.club, self.tokens, self.sockets = club, tokens, {}

    async def settle(self):
        """Do the chores that a server would soon do, so that no answer depends on their timing."""
        await self.club.inside.scheduler.tally()
        await Days(self.club).score()

    async def ask(self, who, question):
        if isinstance(question, str):
            return await self._get(question, self.tokens[who])
        fields = dict(question)
        if (kind := fields.pop("type")) == "hello":
            self.sockets[who] = await self.club.visitor()
            fields["token"] = self.tokens[who]
        reply = await self.sockets[who].ask(kind, **fields)
        return {name: value for name, value in reply.items() if name not in ("id", "message")}

    async def _get(self, path, token):
        response = await self.club.get(path, token)
        assert response.status == 200, (path, response.body)
        if path.endswith(".csv"):
            return list(csv.DictReader(io.StringIO(response.body.decode("utf-8-sig"))))
        return _unzipped(response.body) if path.endswith("/export") else response.json
