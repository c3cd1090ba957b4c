"""The first screen, and what happens around a battle: several at once, restarts, and a table that cannot start."""

import re


def test_an_example_opens_and_starts_in_two_inputs(gm):
    with gm.within(2):
        gm.click(re.compile("The toll bridge"))
        gm.press("n")
    assert gm.view["round"] == 1
