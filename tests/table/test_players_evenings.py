"""Two evenings with a player on a phone, each row within its count of inputs."""

import re
from pathlib import Path

from playwright.sync_api import expect
from table.encounters import BARROW, QUAY, in_order
from table.phones import Player, send, share

TROOP = Path(__file__).parents[1] / "files" / "fixtures" / "kiln-crew.json"


def test_a_led_troop_on_a_map(gm, phone):
    gm.open(QUAY)
    with gm.within(4):
        gm.drop(TROOP.name, TROOP.read_text("utf-8"))
        expect(gm.page.locator("dialog")).to_contain_text("Tongs")
        gm.click("Add", "dialog")
        left, top = min(gm.unit("Kiln Crew")["squares"])
        gm.drag([left + 1, top + 1], [12, 9])
    assert min(gm.unit("Kiln Crew")["squares"]) == [11, 8]
    # Whatever the dice, the volley takes it past one threshold and not two.
    gm.do("set", unit="Dockers", max_hp=300)
    gm.do("set", unit="Dockers", hp=201)
    in_order(gm, "Provost")

    player = Player(phone, share(gm))
    player.click("Take Provost")
    assert (player.inputs, player.view["yours"]) == (2, ["Provost", "Watch"])

    player.sees("5 actions", ".turn")
    with player.within(1):
        player.drag([2, 5], [6, 5])
    player.sees(re.compile("4 actions.*2 moves left"), ".turn")
    gm.sees("Provost strides 20 ft, with Watch.", ".log")
    assert min(gm.unit("Provost")["squares"]) == min(gm.unit("Watch")["squares"]) == [5, 4]

    with player.within(3):
        player.click(re.compile("Volley"))
        player.tap([19, 5], within=0)
        player.sees("Catches Dockers", ".banner")
        player.click("Go")
    player.sees("Which segment does Dockers lose?", ".question")

    lost = min(gm.unit("Dockers")["segments"], key=lambda corner: (-corner[0], corner[1]))
    with player.within(1):
        player.tap(lost)
    assert lost not in player.unit("Dockers")["segments"]
    for person in (player, gm):
        person.sees(re.compile("Reflex save.*Dockers loses 1 segment.*checks for rout"), ".log")
    assert "weakness" in str(gm.view["log"]) and "weakness" not in str(player.view)


def test_a_retainer_squad_with_real_dice_and_no_map(gm, phone):
    gm.open(BARROW)
    gm.command("7 goblins ac13 hp3 d6 ml12")
    gm.do("turn", unit="Spears")
    player = Player(phone, share(gm))
    player.click("Take Abbess")
    player.click("My dice", role="switch")

    # The number to beat would give away their AC, so the player gives the dice.
    with player.within(3):
        player.click(re.compile("Attack.* → Goblin$"))
        player.sees("6 attack", ".question")
        assert "hit on" not in phone.locator(".question").inner_text()
        player.enter("12 11 19 2 3 4")
        player.enter("=3 3")
    player.sees("5 of 7", ".ranks")

    gm.do("set", unit="Goblin", revealed=True)
    gm.do("turn", unit="Spears")
    while gm.view["question"]:
        gm.press("Enter")
    with player.within(3):
        player.click(re.compile("Attack.* → Goblin$"))
        player.sees("6 attack, hit on 12", ".question")
        player.click("1", ".pad")
        player.click("3", ".pad")
    player.sees("4 of 7", ".ranks")

    gm.do("turn", unit="Goblin")
    send(gm, "prefer", real_dice={"sides": ["barrow"]})
    before = player.inputs + gm.inputs
    gm.click(re.compile("Attack.* → Spears"))
    gm.type("2")
    gm.type("=40 2")
    player.sees("Spears: who is hit?", ".question")
    player.click("Accept")
    assert player.inputs + gm.inputs - before <= 4

    player.sees("Spears: loyalty", ".question")
    with player.within(1):
        player.click("passed")
    gm.sees("stands firm", ".log")
    assert player.unit("Spears")["members"] == 5
