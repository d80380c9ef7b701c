"""`kibitz-server verify`, on records that a server exported."""

import asyncio
import copy
import json

import pytest

from tests.bench import fuzz
from tests.operations.tools import command
from tests.support.cases import DEAD, WIN, WINS
from tests.support.club import LocalClub


async def export(url):
    async with LocalClub(url) as club:
        ada, games = await club.player(name="Åda"), {}
        for variant, case in WINS.items():
            games[variant] = await ada.start(case)
            await ada.play(games[variant], case["moves"])
        games["live"], games["resigned"] = await ada.start(DEAD), await ada.start(WIN)
        for seq, move in enumerate(WIN["moves"][:4], 1):
            club.clock.now += 1000
            await ada.play(games["resigned"], [move], seq)
        await ada.ok("undo", game=games["resigned"], seq=5)
        await ada.ok("resign", game=games["resigned"])
        await club.stock()
        race = (await ada.ok("daily", variant="klondike"))["race"]["id"]
        games["timeout"] = (await ada.ok("race.join", race=race))["game"]["id"]
        await club.set_time("2030-06-03T00:00Z")
        await ada.hello(token=ada.token, name="Åda, renamed")
        return {name: await club.json(f"/api/games/{game}") for name, game in games.items()}


@pytest.fixture(scope="module")
def records(tmp_path_factory):
    return asyncio.run(export(f"sqlite:///{tmp_path_factory.mktemp('records')}/kibitz.db"))


async def test_one_move_is_counted_in_the_singular(club):
    ada = await club.player()
    game = await ada.start(WIN)
    await ada.play(game, WIN["moves"][:1])
    await ada.ok("resign", game=game)
    record = json.dumps(await club.json(f"/api/games/{game}"))
    assert "resigned after 1 move. All 3" in command("verify", "-", input=record).stdout


def complaint(record):
    done = command("verify", "-", input=record if isinstance(record, bytes) else json.dumps(record))
    assert done.exit_code == 1
    (line,) = done.stderr.splitlines()
    return line.removeprefix("Error: ")


@pytest.mark.parametrize("name", [*WINS, "resigned", "timeout"])
def test_an_exported_game_is_sound(records, tmp_path, name):
    (path := tmp_path / "record.json").write_text(json.dumps(records[name]))
    done, game = command("verify", path), records[name]["game"]
    assert done.exit_code == 0
    assert done.stdout.startswith(f"OK: {game['variant']}, {'won' if name in WINS else name}")
    assert game["commitment"] in done.stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_record_that_windows_saved_again(records, encoding):
    text = json.dumps(records["resigned"], indent=2, sort_keys=True, ensure_ascii=False)
    done = command("verify", "-", input=text.replace("\n", "\r\n").encode(encoding))
    assert done.stdout.startswith("OK: klondike, resigned after 4 moves. All 7 events")


def test_a_record_whose_numbers_were_saved_with_a_point(records):
    text = json.dumps(json.loads(json.dumps(records["resigned"]), parse_int=float))
    assert command("verify", "-", input=text).stdout.startswith("OK: klondike, resigned")


@pytest.mark.parametrize(
    ("seq", "change", "cause"),
    [
        (1, {"piles": {}}, "piles."),
        (1, {"game": "another"}, "`game`"),
        (1, {"custom": False}, "`custom`"),
        (1, {"commitment": "0" * 64}, "`commitment`"),
        (1, {"player": {"id": "bo", "name": "Bo", "bot": False}}, "`player`"),
        (2, {"move": "t9-f9"}, ""),
        (2, {"moves": True}, "`moves` is true"),
        (3, {"score": 9999}, "`score` is 9999"),
        (3, {"legal": []}, "`legal`"),
        (3, {"piles": {"f1": ["KS"]}}, "piles."),
        (3, {"game": "another"}, "`game`"),
        (4, {"at": 0}, "time"),
        (4, {"kind": "shuffled"}, "'shuffled' can't happen"),
        (5, {"finishable": True}, "`finishable`"),
        (6, {"move": "t1-t1"}, "`move`"),
        (7, {"outcome": "won"}, "'won' can't happen"),
        (7, {"elapsed_ms": 1}, "`elapsed_ms` is 1, but should be 4000"),
    ],
)
def test_the_first_event_that_was_changed_is_named(records, seq, change, cause):
    record = copy.deepcopy(records["resigned"])
    record["events"][-1]["home"] += 1 if seq < 7 else 0
    record["events"][seq - 1] |= change
    assert complaint(record).startswith(f"Event {seq} was tampered with")
    assert cause in complaint(record)


@pytest.mark.parametrize(
    ("order", "seq"),
    [((1, 2, 4, 5, 6, 7), 3), ((1, 3, 2, 4), 2), ((1, 2, 2, 3), 3), ((1, 2, 3), 4), ((2, 3), 1)],
    ids=["dropped", "swapped", "repeated", "cut short", "no deal"],
)
def test_events_out_of_order(records, order, seq):
    record = records["resigned"]
    events = [record["events"][number - 1] for number in order]
    assert complaint(record | {"events": events}).startswith(f"Event {seq} ")


def test_an_event_after_the_end_or_the_deadline(records):
    record = copy.deepcopy(records["timeout"])
    record["events"].append(record["events"][-1] | {"seq": 3})
    assert "Event 3 was tampered with: it comes after the end" in complaint(record)
    record["events"][1]["at"] += 1
    assert "Event 2 was tampered with: its time is after the deadline" in complaint(record)


@pytest.mark.parametrize(
    ("part", "change", "cause"),
    [
        ("reveal", {"salt": "0" * 32}, "commitment"),
        ("reveal", {"deal": DEAD["deal"]}, "commitment"),
        ("reveal", {"deal": "AS"}, "can't be played"),
        ("reveal", {"solution": "draw"}, "solution doesn't win"),
        ("game", {"outcome": "won"}, "`outcome`"),
        ("game", {"home": 52}, "`home`"),
    ],
)
def test_a_changed_reveal_or_result(records, part, change, cause):
    record = records["timeout"]
    assert cause in complaint(record | {part: record[part] | change})


def test_a_strangers_file_cant_send_escapes_to_the_terminal(records):
    record = copy.deepcopy(records["resigned"])
    record["events"][1]["piles"] = {"\x1b]0;title\a" + "a" * 5000: 1}
    assert complaint(record).isprintable()
    assert len(complaint(record)) <= 500


def test_what_cant_be_verified_says_why(records):
    assert "isn't revealed yet" in complaint(records["live"])
    assert "format is 2" in complaint(records["resigned"] | {"format": 2})
    assert "isn't a Kibitz record" in complaint({"code": "not_found"})
    for data in (b"", b"\xff\xfe\x00", b"<html>", json.dumps(records["resigned"]).encode()[:-9]):
        assert "isn't JSON" in complaint(data)


@pytest.mark.parametrize("parser", fuzz.PARSERS)
def test_spoilt_input_is_accepted_or_refused_cleanly(parser):
    assert {fuzz.attempt(parser, seed) for seed in range(300)} == {True, False}
