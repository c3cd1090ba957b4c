import contextlib
import random

import pytest

from warband.core.dice import parse_dice


@pytest.mark.parametrize(
    ("typed", "plain", "mean"),
    [
        ("1D8 + 1", "1d8+1", 5.5),
        ("d6", "1d6", 3.5),
        ("2d4\u00a0−\u00a01", "2d4-1", 4),
        ("1d8 – 1d4", "1d8-1d4", 2),
        ("d%", "1d100", 50.5),
        ("3", "3", 3),
        ("2d6+4 Slashing plus 1d6 fire", "2d6+4 slashing + 1d6 fire", 14.5),
        ("1d20 please hold", "1d20 please hold", 10.5),
    ],
)
def test_f16_as_people_type_them(typed, plain, mean):
    assert (str(parse_dice(typed)), parse_dice(typed).mean) == (plain, mean)


@pytest.mark.parametrize(
    ("typed", "named"),
    [("1d", "'d'"), ("1d8 x2", "'x2'"), ("2d6 3", "'3'"), ("", "empty"), ("1d0", "sides"), ("1001d6", "1,000 dice")],
)
def test_a_bad_formula_names_its_fault(typed, named):
    with pytest.raises(ValueError, match=named):
        parse_dice(typed)


def test_whatever_is_read_reads_back_the_same():
    rng, read = random.Random(1), 0
    for _ in range(20_000):
        text = "".join(rng.choices(["d", "D", "1", "6", "20", "+", "−", " ", "%", " fire", "plus", "x", "²", "-"], k=5))
        with contextlib.suppress(ValueError):
            dice = parse_dice(text)
            read += 1
            try:
                again = parse_dice(str(dice))
            except ValueError:
                pytest.fail(f"{text!r} was read as {dice}, which cannot be")
            assert again.mean == dice.mean, text
    assert read > 300
