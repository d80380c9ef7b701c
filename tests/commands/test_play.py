import os
import signal

import pytest

from tests.support.cases import DEAD, WIN, WINS, cases
from tests.support.process import free_port


@pytest.mark.parametrize("variant", ["klondike", "lockout", "freecell", "spider"])
async def test_a_winning_line_piped_in_wins(ada, bo, variant):
    case = WINS[variant]
    played = await ada.run("play", variant, "--deal", case["deal"], typed=" ".join(case["moves"]))
    assert "Won in" in played.out.splitlines()[-1]
    game = (await bo.record(played.id())).game
    assert (game.outcome, game.moves) == ("won", len(case["moves"]))


async def test_deals_by_number_and_as_layouts(ada, bo):
    assert "freecell: FreeCell (takes --number)" in (await ada.run("variants")).out
    assert "t1: J♦ K♦ 2♠" in (await ada.run("play", "freecell", "--number", "1")).out
    assert "supplied deal" in (await ada.run("race", "create", "freecell", "--number", "1")).out
    case = cases("typed-deals")[0]
    played = await ada.run("play", case["variant"], "--deal", case["text"], typed="resign")
    assert (await bo.record(played.id())).reveal.deal == case["deal"]


async def test_words_besides_moves_and_refusals(ada, bo):
    typed = b"\xef\xbb\xbfDRAW\r\nu redo\nhint\nt1-t1 resign\n"
    typed += b"\xff\x1b[2J\nfinish\nhelp rules\nresign\ndraw"
    played = await ada.run("play", "--deal", WIN["deal"], "--audience", "link", typed=typed)
    for text in (
        "undo draw: 0 home",
        "Hint: ",
        "Refused: Cards must move to another pile. The rest of the line was skipped.",
        "isn't a move such as",
        "take back a move",
        "Bring all 52 cards home",
        "Resigned after",
    ):
        assert text in played.out
    assert (played.out.count("Refused: "), "\x1b" in played.out) == (3, False)
    record = await bo.record(played.id())
    assert [event.kind for event in record.events] == ["dealt", "moved", "undone", "moved", "ended"]
    assert record.game.audience == "link"


async def test_a_game_is_left_by_ctrl_c_or_end_of_input_and_resumed(ada, bo):
    playing = await ada.launch("play", "--no-undo")
    playing.type("draw undo")
    await playing.expect("Refused: ")
    playing.process.send_signal(signal.SIGINT)
    left = await playing.result()
    assert left.status == 130
    advice = f"kibitz play --resume {left.link()}"
    assert left.out.strip().endswith(advice)
    assert (await ada.run("play", "--resume", typed="d")).out.strip().endswith(advice)
    elsewhere = {"KIBITZ_SERVER": f"127.0.0.1:{free_port()}"}
    await ada.run(*advice.split()[1:], typed="d resign", env=elsewhere)
    game = (await bo.record(left.id())).game
    assert (game.moves, game.outcome, game.undo) == (3, "resigned", False)


async def test_only_your_own_game_is_resumed(ada, bo):
    refused = await ada.run("play", "--resume", (await bo.start()).id, status=1)
    assert "isn't yours" in refused.err


async def test_a_dead_deal_says_so_in_an_ascii_locale(ada):
    env = {"PYTHONIOENCODING": "ascii", "LC_ALL": "C"}
    arguments = "--name", "Zoë", "play", DEAD["variant"], "--deal", DEAD["deal"]
    played = await ada.run(*arguments, typed="draw\n" * 26 + "rules", env=env)
    assert played.raw.isascii()
    assert f"  t1: {DEAD['deal'].split()[0].replace('T', '10')}\n" in played.out
    assert "Zo? plays" in played.out
    assert "No moves remain" in played.out


async def test_a_closed_pipe_ends_it_quietly(ada):
    reader, writer = os.pipe()
    os.close(reader)
    process = (await ada.launch("play", stdout=writer)).process
    os.close(writer)
    assert (await process.communicate(b"draw"))[1] == b""


async def test_with_no_server_it_says_how_to_start_one(ada):
    address = f"http://127.0.0.1:{free_port()}"
    failed = await ada.run("play", "--server", address, status=1)
    assert address in failed.err
    assert "kibitz-server" in failed.err


async def test_a_bad_deal_is_named(ada):
    assert "'1X'" in (await ada.run("play", "--deal", "AS 1X", status=1)).err
