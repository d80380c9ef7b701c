import pytest

from kibitz_protocol.notation import read_deal, read_move, read_name, read_text


@pytest.mark.parametrize(
    "text",
    ["TH AS 2C", " 10h, as;2c ", "10♥\tA♠\r\n2♣", "\ufeff10♥\ufe0f A♠\ufe0f 2♧", "th\xa0as 2c"],
)
def test_a_deal_is_read_as_people_type_it(text):
    assert read_deal(text) == ("TH", "AS", "2C")


@pytest.mark.parametrize("word", ["1H", "TX", "??", "THAS", "100H", "\x00"])
def test_the_word_that_is_no_card_is_named(word):
    with pytest.raises(ValueError, match="at place 2") as caught:
        read_deal(f"AS {word}")
    assert repr(word) in str(caught.value)


@pytest.mark.parametrize(
    ("text", "move"),
    [(" DRAW\n", "draw"), ("T3-T5X2", "t3-t5x2"), ("t1-t2x1", "t1-t2"), ("Waste-f1", "waste-f1")],
)
def test_a_move_is_read_as_people_type_it(text, move):
    assert read_move(text) == move


@pytest.mark.parametrize(
    "text", ["", "sideways", "t1-", "t1-t2x0", "t1-t2x-1", "t1-t2-t3", "t١-t2"]
)
def test_other_text_is_no_move(text):
    with pytest.raises(ValueError, match="isn't a move"):
        read_move(text)


@pytest.mark.parametrize("name", ["Zoë 猫", "👩\u200d🚀", "می\u200cرود", "<b>x</b>", "x" * 32])
def test_a_name_may_be_in_any_script(name):
    assert read_name(f"  {name} ") == name


@pytest.mark.parametrize(
    "name", ["", "  ", "x" * 33, "a\nb", "a\x1b[2J", "a\u202eb", "a\x00", "\u200d"]
)
def test_a_name_has_no_controls_and_a_sensible_length(name):
    with pytest.raises(ValueError, match="a name"):
        read_name(name)


@pytest.mark.parametrize("blank", "\u3164\u2800\uffa0\u115f\u1160\u20dd\U0001d159\U000e0fff")
def test_a_name_of_blank_letters_is_refused(blank):
    with pytest.raises(ValueError, match="visible"):
        read_name(f"{blank} \u200b{blank}")
    assert read_name(f"A{blank}") == f"A{blank}"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_text_is_read_however_it_was_saved(encoding, mark, end):
    assert read_text(f"{mark}10♥ Zoë{end}猫{end}".encode(encoding)) == "10♥ Zoë\n猫\n"


def test_a_byte_that_is_no_character_is_marked():
    assert [read_text(data) for data in (b"", b"y", b"d\xe9al")] == ["", "y", "d\ufffdal"]
