"""The fights of four evenings, each within its count of inputs."""

import re
from pathlib import Path

from playwright.sync_api import expect
from table.encounters import BARROW, QUAY, WEIR, in_order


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


def test_retainers_with_real_dice_and_no_map(gm):
    gm.open(BARROW)
    gm.press("o")
    gm.press("Enter")
    with gm.within(2):
        gm.command("7 goblins ac13 hp3 d6 ml7")
    gm.press("n")
    gm.type("5")
    gm.type("2")

    gm.do("turn", unit="Spears")
    with gm.within(3):
        gm.click("Attack: spear × 6 → Goblin")
        gm.sees("6 attack, hit on 12", ".question")
        gm.type("2")
        gm.type("7")
    gm.sees("morale", ".question")
    gm.type("6")
    assert [gm.unit(f"Goblin {n}")["hp"] for n in (1, 2, 3, 4)] == [0, 0, 2, 3]

    gm.do("turn", unit="Goblin")
    with gm.within(4):
        gm.click(re.compile("^Attack.* → Spears"))
        gm.type("3")
        gm.type("6 4 2")
        gm.sees("who is hit?", ".question")
        gm.type("c, c, f")
    gm.sees("loyalty", ".question")
    with gm.within(1):
        gm.type("8")
    spears = gm.unit("Spears")
    assert [hp for _, hp, _ in spears["card"]["grid"]] == [7, 7, 0, 7, 7, 5]
    assert (gm.view["question"], spears["members"], spears["conditions"]) == (None, 5, {})


def test_a_troop_and_its_leader(gm):
    gm.open(QUAY)
    with gm.within(4):
        gm.drop("kiln-crew.json", (Path(__file__).parents[1] / "files/fixtures/kiln-crew.json").read_text("utf-8"))
        gm.sees("Abilities", "dialog")
        gm.click("Add", "dialog")
        crew = gm.view["units"][-1]
        (x, y) = crew["squares"][0]
        gm.drag([x, y], [12, 8])
    assert crew["side"] == "strike" and [12, 8] in gm.unit(crew["name"])["squares"]

    in_order(gm, "Provost")
    gm.press("Escape")
    with gm.within(1):
        gm.drag([3, 6], [7, 5])
    assert gm.unit("Provost")["squares"] == gm.unit("Watch")["squares"]
    assert min(gm.unit("Watch")["squares"]) == [5, 3]
    gm.sees(re.compile("4 actions.*2 moves left"), ".turn")

    # On its threshold, and far too slow to dodge.
    gm.do("set", unit="Dockers", hp=200)
    with gm.within(3):
        gm.click(re.compile("^Watch: Volley"))
        gm.point([19, 4], within=0.1)
        gm.sees("Catches Dockers", ".banner")
        gm.tap([19, 4], within=0.1)
    gm.sees("Which segment does Dockers lose?", ".question")
    with gm.within(1):
        gm.tap([20, 6])
    assert [20, 6] not in gm.unit("Dockers")["squares"]
    gm.sees(re.compile("Reflex.*takes.*rout", re.IGNORECASE), ".log")
    gm.sees("weakness", ".log")


def test_four_monsters_on_a_mat(gm):
    party = ["Ansa", "Bram", "Cato", "Dara", "Edda"]
    # Each round: who won, who starts, and what each player hits for.
    rounds = [
        ("Dara", "Bram", {"Bram": "5 gnoll 1", "Cato": "7 gnoll 1", "Dara": "4 gnoll 2", "Edda": "3 gnoll 3"}),
        ("GM", "Edda", {"Edda": "9", "Ansa": "8 gnoll 2", "Bram": "4 gnoll 3", "Cato": "2 gnoll 4"}),
        ("Ansa", "Ansa", {"Ansa": "6 gnoll 3", "Bram": "2 gnoll 4", "Cato": "2", "Edda": "1"}),
    ]
    saves, acted = iter(["fail", "=22", "3"]), []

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
