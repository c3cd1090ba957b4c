"""Playing on the GM's page: rulings, real dice, the log, undo, and two windows on one battle."""

import re

import pytest
from playwright.sync_api import expect
from table.driving import GM, LINK
from table.encounters import QUAY, WEIR, in_order


@pytest.fixture
def weir(gm):
    gm.open(WEIR)
    in_order(gm, "Reeve", "Levy", "Troll", "Slingers", "Reavers")
    return gm


@pytest.fixture
def real_dice(weir):
    weir.do("map", size=[0, 0])
    weir.press("o")
    weir.click("We roll everything")
    return weir


def test_an_illegal_action_gives_its_reason_and_can_be_done_anyway(weir):
    weir.press("n")
    weir.press("x")
    row = weir.page.locator(".offer.barred").filter(has_text="Attack: bill")
    expect(row).to_contain_text("reach")
    row.locator(".name").click()
    weir.press("Enter")
    expect(weir.page.get_by_role("alert")).to_contain_text("reach")
    assert weir.unit("Reavers")["hp"] == 84
    weir.click("Do it anyway")
    assert weir.unit("Reavers")["hp"] < 84
    weir.sees("The GM overrules", ".log")


def test_a_refused_line_is_overruled_by_a_key(weir):
    weir.command("attack troll")
    weir.press("!")
    weir.sees("The GM overrules", ".log")
    expect(weir.page.get_by_label("Command")).to_have_value("")


def test_a_log_line_opens_to_its_sum_and_its_rule(weir):
    weir.command("reavers 12")
    line = weir.page.locator(".log details").filter(has_text="morale").last
    expect(line.locator("code").last).to_be_hidden()
    line.locator("summary").click()
    expect(line.locator("code").last).to_be_visible()
    expect(line.locator("code").last).to_have_text(re.compile(r"d20 \d+ \+ Will 30 = \d+ against DC 12"))
    expect(line.locator("p")).to_have_text(re.compile(r"M\d \w+"))


def test_the_log_shows_its_earlier_lines_when_asked(weir):
    for _ in range(35):
        weir.do("effect", targets=["Troll", "Reeve"], condition="wet")
    expect(weir.page.locator(".log")).not_to_contain_text("Round 1")
    weir.click("Show earlier")
    weir.sees("Round 1", ".log")


@pytest.mark.parametrize("typed", ["12", "=19", "hit"])
def test_real_dice_are_a_face_a_total_or_an_outcome(real_dice, typed):
    gm = real_dice
    gm.click("Attack: flail → Troll")
    gm.sees("hit on 8", ".question")
    gm.type(typed)
    gm.type("5")
    assert gm.unit("Troll")["hp"] == 52


def test_f16_words_after_a_roll_are_a_label_or_are_named(real_dice):
    gm = real_dice
    gm.click("Attack: flail → Troll")
    gm.type("12 please hold")
    expect(gm.page.get_by_role("alert")).to_contain_text("please hold")
    assert gm.view["question"]["purpose"] == "attack"
    gm.type("hit")
    gm.type("1d8+3 damage")
    assert 49 <= gm.unit("Troll")["hp"] <= 56
    gm.command("roll 1d20 please hold")
    expect(gm.page.locator(".notice")).to_have_text(re.compile(r"^d20 \d\d?$"))


def test_a_kind_of_roll_can_be_left_to_warband_from_its_question(real_dice):
    gm = real_dice
    for hp in (60, None):
        gm.do("turn", unit="Reeve")
        gm.click("Attack: flail → Troll")
        gm.type("hit")
        if hp:
            assert gm.unit("Troll")["hp"] == hp
            gm.click("Stop asking this")
        assert gm.view["question"] is None
    assert gm.unit("Troll")["hp"] <= 52


def test_a_cancelled_question_changes_nothing(real_dice):
    before = real_dice.view["units"]
    real_dice.click("Attack: flail → Troll")
    real_dice.type("hit")
    real_dice.press("Escape")
    assert (real_dice.view["question"], real_dice.view["units"]) == (None, before)


def test_a_pc_who_is_only_a_name_is_asked_for_a_number_once(real_dice):
    gm = real_dice
    gm.command("pc Mira")
    gm.type("3")
    for asked in (True, False):
        gm.do("turn", unit="Troll")
        gm.command("attack mira")
        if asked:
            gm.sees("What is Mira's AC?", ".question")
            gm.type("19")
        gm.sees("hit on 11", ".question")
        gm.type("miss")
    gm.command("mira")
    gm.click("It is down")
    assert gm.unit("Mira")["status"] == "down"


def test_cards_carry_switches_without_a_map(real_dice):
    gm = real_dice
    tile = gm.page.locator(".tile").filter(has_text="Reeve")
    tile.get_by_role("switch", name="Flanking").click()
    tile.get_by_role("switch", name="Cover").click()
    gm.click("Attack: flail → Troll")
    gm.sees("hit on 10", ".question")
    gm.press("Escape")
    switch = gm.page.locator(".tile").filter(has_text="Levy").get_by_role("switch", name="In command")
    switch.click()
    gm.sees("Levy: morale", ".question")
    gm.type("passed")
    expect(switch).not_to_be_checked()


def test_a_group_is_one_card_and_acts_in_one_input(weir):
    weir.do("map", size=[0, 0])
    weir.command("5 rats hp2 +40 d2")
    weir.command("rat")
    weir.press("g")
    expect(weir.page.locator(".tile").filter(has_text="Rat")).to_have_count(1)
    with weir.within(1):
        weir.click("Attack: Melee → Reeve")
    expect(weir.page.locator(".log .latest").filter(has_text=re.compile(r"Rat \d.*Reeve"))).to_have_count(5)


def test_clicking_an_enemy_offers_what_the_active_unit_can_do_to_it(weir):
    weir.do("set", unit="Troll", at=[1, 5])
    weir.tap([1, 5])
    weir.sees("Troll", ".card")
    weir.press("q")
    expect(weir.page.locator(".log .latest").first).to_have_text(re.compile("Reeve.*Troll"))


def test_damage_healing_and_effects_by_their_forms(weir):
    weir.click("Troll", ".order")
    weir.click("Damage", ".sidebar")
    weir.type("20")
    weir.click("Heal", ".sidebar")
    weir.type("5")
    weir.click("Effect", ".sidebar")
    weir.fill("Condition", "hexed")
    weir.fill("Modifiers", "ac -2")
    weir.fill("Rounds", "2", enter=True)
    troll = weir.unit("Troll")
    assert (troll["hp"], troll["ac"]) == (45, 13)
    weir.click(re.compile("hexed, to round 3"))
    assert weir.unit("Troll")["ac"] == 15


def test_the_autopilot_plays_a_side(weir):
    weir.do("turn", unit="Reavers")
    weir.do("delay", unit="Reavers", after="Troll")
    weir.press("n")
    weir.click("Autopilot: this side")
    assert weir.view["active"] == "Slingers"
    assert weir.unit("Troll")["done"] and weir.unit("Reavers")["done"]


def test_f13_two_windows_at_once_lose_no_entry(weir, new_page, table_url):
    before = weir.view
    other = GM(new_page(), f"{table_url}?battle={before['battle']}")
    assert weir.view == before
    # Both were made on the revision that the windows show now.
    keys = {"target": "Levy", "amount": 7}
    weir.command("5 levy")
    late = other.page.evaluate(
        f"async (asked) => {LINK}.request('do', asked)",
        {"step": "damage", "keys": keys, "revision": before["revision"]},
    )
    assert late is None
    expect(other.page.get_by_role("alert")).to_contain_text("was not done")
    assert weir.unit("Levy")["hp"] == other.unit("Levy")["hp"] == 55
    other.command("7 levy")
    expect(weir.page.locator(".log")).to_contain_text("48 of 60")


def test_f18_undo_brings_back_a_round_and_its_effect_and_stops_at_the_start(weir):
    weir.command("troll is dazed 2 rounds")
    weir.press("Escape")
    for _ in range(9):
        weir.press("n")
    assert (weir.view["round"], weir.view["active"]) == (2, "Reavers")
    weir.press("n")
    assert (weir.view["round"], weir.unit("Troll")["conditions"]) == (3, {})
    weir.press("Control+z")
    assert (weir.view["round"], weir.view["active"], weir.unit("Troll")["ends"]) == (2, "Reavers", {"dazed": 3})
    for _ in range(20):
        weir.press("u")
    assert weir.view["round"] == 0
    expect(weir.page.get_by_role("button", name="Undo")).to_be_disabled()


def test_the_theme_follows_the_system_until_it_is_switched(new_page, table_url):
    gm = GM(new_page(color_scheme="dark"), table_url)
    home = gm.page.locator("main.home")
    expect(home).to_have_css("background-color", "rgb(18, 21, 27)")
    gm.click("Light or dark")
    gm.page.reload()
    expect(home).to_have_css("background-color", "rgb(233, 226, 211)")


def test_the_gm_picks_the_two_that_go_in_a_phase_and_only_they_attack(gm):
    gm.click(re.compile("Four gnolls"))
    gm.press("n")
    gm.press("Enter")
    gm.do("turn", unit="Paladin")
    gm.click("Gnoll 2", ".ranks")
    gm.page.get_by_role("button", name="Gnoll 4", exact=True).click(modifiers=["Shift"])
    gm.click("Give them the turn")
    assert [unit["name"] for unit in gm.view["units"] if unit["acting"]] == ["Gnoll 2", "Gnoll 4"]
    gm.press("Escape")
    gm.click("Attack: battleaxe → Paladin")
    expect(gm.page.locator(".log .latest").filter(has_text="attacks Paladin")).not_to_have_count(0)
    expect(gm.page.locator(".log .latest").filter(has_text=re.compile("Gnoll [13]"))).to_have_count(0)


def test_one_who_gives_way_in_a_phase_keeps_its_turn(gm):
    rats = {"name": "Rat", "count": 4, "hp": 3}
    gm.open({"system": "d20", "rules": ["phases"], "units": [rats, {"name": "Ida", "pc": True}]})
    gm.do("start", dice={"initiative": {"Rat": [20], "Ida": [1]}})
    gm.click("Rat 4", ".ranks")
    gm.press("g")
    acted = []
    for _ in range(5):
        acted.append(gm.view["active"])
        gm.do("next")
    assert acted == ["Rat 4", "Rat 1", "Ida", "Rat 2", "Rat 3"]


def test_a_reroll_is_offered_after_the_roll_is_seen(real_dice):
    gm = real_dice
    gm.do("command", unit="Reeve", benefit="seize", target="Levy", dice={"command": [20]})
    gm.command("levy morale")
    gm.type("2")
    assert gm.view["question"]["purpose"] == "reroll"
    gm.type("y")
    gm.type("19")
    assert (gm.view["question"], gm.unit("Levy")["conditions"]) == (None, {})


def test_without_a_map_an_area_hits_those_that_are_clicked(gm):
    gm.open(QUAY.replace("map: {size: [24, 12]}", ""))
    gm.command("add foreman hp900 ref-30")
    in_order(gm, "Provost")
    gm.press("Escape")
    gm.click("Watch: Volley (2 actions)")
    gm.click("Dockers", ".ranks")
    gm.click("Foreman", ".ranks")
    gm.click("Go")
    assert gm.unit("Dockers")["hp"] < 300 and gm.unit("Foreman")["hp"] < 900
