"""A newcomer's slips, and the way on from each."""

from playwright.sync_api import expect
from table.encounters import WEIR, in_order


def test_help_and_a_fresh_line_are_one_key_from_a_refused_line(gm):
    gm.open(WEIR)
    gm.command("trill 5")
    gm.sees("Esc", ".command")
    gm.press("?")
    gm.sees("The command line", "dialog")
    gm.press("Escape")
    gm.press("/")
    gm.type("troll 5")
    assert gm.unit("Troll")["hp"] == 55


def test_lots_wait_on_the_line_while_the_first_rolls_initiative(gm):
    gm.open(WEIR)
    in_order(gm, "Reeve")
    gm.press("o")
    gm.press("Enter")
    gm.command("2 orcs, an ogre")
    gm.type("12")
    expect(gm.page.get_by_label("Command", exact=True)).to_have_value("add ogre")
    gm.press("Enter")
    gm.type("7")
    assert sorted(unit["name"] for unit in gm.view["units"] if unit["name"][0] == "O") == ["Ogre", "Orc 1", "Orc 2"]


def test_a_drag_onto_an_enemy_out_of_reach_is_refused_as_an_attack(gm):
    gm.open(WEIR)
    in_order(gm, "Troll")
    gm.drag(min(gm.unit("Troll")["squares"]), gm.unit("Reeve")["squares"][0])
    expect(gm.page.get_by_role("alert")).to_contain_text("Troll cannot attack Reeve now")


def test_a_group_that_joins_its_first_members_turn_has_one_heading(gm):
    rats = {"name": "Rat", "side": "vermin", "count": 3, "hp": 2, "attacks": [{"name": "bite", "damage": "1d2"}]}
    gm.open({"system": "basic", "units": [{"name": "Mira", "pc": True, "ac": 12}, rats]})
    gm.do("start", dice={"initiative": [1, 6]})
    gm.do("attack", unit="Rat", target="Mira")
    assert [line["text"] for line in gm.view["log"] if line["rule"] == "turn"][-1] == "Rat × 3."


def test_the_end_of_a_fight_leads_on_to_the_roster(gm):
    gm.open(WEIR)
    in_order(gm, "Reeve")
    gm.command("troll, reavers fled")
    gm.click("End the fight")
    gm.sees("The fight is over", ".ready")
    gm.page.locator(".ready").get_by_text("The roster").click()
    gm.sees("Keep the survivors", "dialog")


def test_marching_out_names_those_who_cannot_go(gm):
    gm.open(WEIR)
    gm.do("set", unit="Reeve", status="down")
    gm.click("Campaign")
    gm.click("Keep the survivors", "dialog")
    gm.click("March out")
    gm.sees("Not fit to march: Reeve.", "dialog")


def test_the_first_screen_turns_dark_by_its_key(gm):
    gm.press("l")
    expect(gm.page.locator("html")).to_have_attribute("data-theme", "dark")
