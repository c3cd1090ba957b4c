"""The fights of four evenings, each within its count of inputs."""

import re

from playwright.sync_api import expect
from table.encounters import WEIR, in_order


def test_an_example_is_open_and_rolled_for(gm):
    with gm.within(3):
        gm.click(re.compile("The toll bridge"))
        gm.click("Roll initiative")
    gm.sees("Round 1", ".order")
    expect(gm.page.locator(".order [aria-current]")).to_have_count(1)


def test_squads_on_a_map(gm):
    gm.open(WEIR)
    in_order(gm, "Reeve", "Levy", "Troll", "Slingers", "Reavers")

    with gm.within(4):
        gm.click("Order: attack → Reavers")
    gm.sees("Reeve orders Levy and Slingers to attack", ".log")

    gm.press("n")
    with gm.within(1):
        gm.drag([5, 4], [10, 4])
    levy = gm.unit("Levy")["squares"]
    assert len(levy) == 9 and max(x for x, _ in levy) == 11

    gm.do("turn", unit="Levy")
    with gm.within(1):
        gm.click("Attack: bill → Reavers")
    reavers = gm.unit("Reavers")
    assert reavers["members"] == 12
    expect(gm.page.locator(".log .latest").filter(has_text="morale")).to_have_count(1)

    gm.do("turn", unit="Reeve")
    with gm.within(3):
        gm.tap([14, 4])
        gm.command("14 damage, critical")
    assert gm.unit("Reavers")["hp"] == reavers["hp"] - 14 - 6

    gm.do("turn", unit="Troll")
    before = gm.view
    with gm.within(1):
        gm.click("Autopilot: this turn")
    assert gm.unit("Troll")["squares"] != next(one for one in before["units"] if one["name"] == "Troll")["squares"]
    with gm.within(1):
        gm.click("Undo")
    assert all(gm.view[part] == before[part] for part in ("units", "active", "log"))


def test_four_monsters_on_a_mat(gm):
    party = ["Ansa", "Bram", "Cato", "Dara", "Edda"]
    # Each round: who won, who starts, and what each player hits for. The third gnoll makes its morale save.
    rounds = [
        ("Dara", "Bram", {"Bram": "5 gnoll 1", "Cato": "7 gnoll 1", "Dara": "4 gnoll 2", "Edda": "3 gnoll 3"}),
        (
            "GM",
            "Edda",
            {"Edda": "9", "Ansa": "8 gnoll 2", "Bram": "4 gnoll 3", "Cato": "2 gnoll 4", "Dara": "3 gnoll 4"},
        ),
        ("Ansa", "Ansa", {"Ansa": "6 gnoll 3", "Bram": "2 gnoll 4", "Cato": "2 gnoll 4", "Edda": "1 gnoll 4"}),
    ]
    saves, acted = iter(["fail", "3", "=22"]), []

    with gm.within(60):
        gm.click("New battle")
        for module in ("Seat initiative", "Phases", "Morale saves", "Command effects", "We roll real dice"):
            gm.tick(module)
        gm.fill("Players' characters, clockwise", ", ".join(party))
        gm.fill("Their foes", "4 gnolls hp20 ac15 level 2 +3 1d8+2", enter=True)
        gm.press("n")
        for number, (winner, starter, hits) in enumerate(rounds, 1):
            with gm.within(2):
                gm.click(winner, ".question")
                gm.click(starter, ".question")
            while not (view := gm.view)["question"]:
                assert view["round"] == number and gm.inputs < 60
                acted.append(view["active"])
                if view["active"] not in hits:
                    gm.press("n")
                    continue
                began = gm.inputs
                gm.command(hits[view["active"]])
                if gm.view["question"]:
                    gm.sees("morale", ".question")
                    gm.type(next(saves))
                    began += 1
                gm.press("n")
                assert gm.inputs - began == 2

    assert acted[:7] == ["Bram", "Cato", "Gnoll 2", "Dara", "Edda", "Gnoll 4", "Ansa"]
    assert acted[7].startswith("Gnoll")
    assert [gm.unit(f"Gnoll {n}")["status"] for n in (1, 2, 3, 4)] == ["fled", "fled", "down", "active"]
    print(gm.inputs)
