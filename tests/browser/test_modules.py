"""The browser client's pure modules, tested by Node's own runner. This needs no browser."""

import os
import random
import subprocess
from pathlib import Path

import orjson
import pytest

from kibitz_games.catalogue import EXPERTS
from kibitz_protocol import fold
from tests.browser.test_pages import recording
from tests.support.cases import WINS
from tests.support.programs import program

FOLDER = Path(__file__).with_name("modules")


@pytest.fixture(scope="session")
def node():
    path = program("node", install="sudo apt-get install nodejs")

    def run(file, **environment):
        command = [path, "--test", FOLDER / file]
        return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)

    return run


@pytest.mark.parametrize("file", sorted(path.name for path in FOLDER.glob("*.test.js")))
def test_a_module(node, file):
    result = node(file)
    assert result.returncode == 0, result.stdout + result.stderr


def folded(record):
    games = [None]
    for event in record.events:
        games.append(fold(games[-1], event))
    return games[1:]


async def played_at_random(ada, case):
    """A resigned game on a shuffle of the case's deal, with many undos."""
    chance, cards = random.Random(1), case["deal"].split()
    game = await ada.start(case["variant"], deal=" ".join(chance.sample(cards, len(cards))))
    for turn in range(1, 80):
        if turn % 7 == 0 or not game.state.legal:
            await game.undo()
        else:
            await game.play(chance.choice(game.state.legal))
    await game.resign()
    return await ada.record(game.id)


@pytest.mark.asyncio(loop_scope="module")
@pytest.mark.parametrize("variant", WINS)
async def test_recordings_are_folded_verified_and_laid_out(node, variant, player, tmp_path):
    ada, case = await player(), WINS[variant]
    won, resigned = await recording(ada, case), await played_at_random(ada, case)

    given = {"won": won, "resigned": resigned, "folded": [folded(won), folded(resigned)]}
    path = tmp_path / "recordings.json"
    path.write_bytes(orjson.dumps(given | {"variant": EXPERTS[variant].rules.variant}))
    result = node("recordings.js", RECORDINGS=str(path))
    assert result.returncode == 0, result.stdout + result.stderr
