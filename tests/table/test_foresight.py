"""Odds, the forecast panel, balance and a typical battle, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

import warband

MARKUP = "<img src=x onerror=alert(1)>"
CLUB = [{"name": "club", "bonus": 2, "damage": "1d6"}]
HERO = {"name": "Hero", "side": "town", "pc": True, "hp": 20, "ac": 14, "attacks": CLUB}
RATS = {"name": "Rat", "side": "wild", "count": 2, "hp": 3, "ac": 11, "attacks": CLUB}
VOLLEY = {"name": "Volley", "save": "ref", "dc": 18, "shape": "burst", "size": 10, "range": 60, "damage": {"2": "2d6"}}
BODIES = {
    "d20": {"squad": 8, "hp": 4, "attacks": CLUB},
    "basic": {"squad": 4, "hp": 4, "attacks": CLUB},
    "pf2e": {"troop": True, "hp": 30, "abilities": [VOLLEY]},
}


def fight(system="d20", *units, **more):
    return {"system": system, "units": list(units or (HERO, RATS)), **more}


def crowd(system, name="Mob", side="wild", **more):
    return {"name": name, "side": side, **BODIES[system], **more}


def odds(gm):
    return gm.page.get_by_role("status", name="Odds")


def figure(gm, label):
    return odds(gm).locator(".figure", has_text=label).locator("strong").inner_text()


def panel(gm):
    return gm.page.get_by_role("region", name="Forecast")


def finished(gm):
    gm.settle()
    expect(panel(gm).locator("[aria-busy=true]")).to_have_count(0, timeout=120_000)


def forecast(gm):
    gm.press("Shift+F")
    panel(gm).get_by_label("Battles").select_option("1000")
    finished(gm)


@pytest.mark.parametrize("system", BODIES)
def test_a_card_a_button_and_the_keyboard_each_show_the_odds(gm, system):
    sure = {**HERO, "attacks": [{"name": "maul", "bonus": 40, "damage": "1d2+10"}]}
    gm.open(fight(system, sure, crowd(system)))
    gm.do("turn", unit="Hero")
    revision = gm.view["revision"]
    exact = warband.load(fight(system, sure, crowd(system)), seed=1).odds("Hero", "attack", "Mob", 2000)

    gm.page.get_by_role("article", name="Mob").hover()
    expect(odds(gm)).to_contain_text("maul → Mob", ignore_case=True)
    assert float(figure(gm, "hp lost")) == pytest.approx(exact["damage"]["mean"], rel=0.3)
    expect(odds(gm)).to_contain_text("loses a segment" if system == "pf2e" else re.compile("members lost.*morale"))
    gm.page.get_by_role("article", name="Hero").hover()
    expect(odds(gm)).to_be_hidden()

    button = gm.page.get_by_role("button", name=re.compile("maul → Mob", re.I)).first
    button.hover()
    expect(odds(gm)).to_be_visible()
    gm.page.mouse.move(0, 0)
    expect(odds(gm)).to_be_hidden()
    button.focus()
    expect(odds(gm)).to_be_visible()
    assert gm.view["revision"] == revision
    gm.press("Enter")
    assert gm.view["revision"] > revision


def test_pointing_on_the_board_gives_odds_and_names_the_rule_in_the_way(gm):
    units = {**HERO, "at": [1, 1]}, {**RATS, "name": MARKUP, "count": None, "at": [8, 1]}
    gm.open(fight("d20", *units, map={"size": [40, 6]}))
    gm.do("set", unit=MARKUP, at=[30, 1])
    gm.do("turn", unit="Hero")
    gm.point([30, 1])
    expect(odds(gm)).to_contain_text(f"→ {MARKUP}")
    expect(odds(gm)).to_contain_text("If done anyway.")
    gm.point([20, 4])
    expect(odds(gm)).to_be_hidden()


def test_aiming_an_area_gives_the_odds_for_those_caught(gm):
    units = crowd("pf2e", "Guards", "town", at=[0, 0]), crowd("pf2e", at=[10, 0]), {**HERO, "at": [9, 2]}
    gm.open(fight("pf2e", *units, map={"size": [16, 12]}))
    gm.do("turn", unit="Guards")
    gm.click(re.compile("^Volley"), ".actions")
    gm.point([10, 2], within=0)
    expect(odds(gm)).to_contain_text("→ Mob")
    expect(odds(gm)).to_contain_text("Also catches Hero.")
    gm.point([6, 9], within=0)
    expect(odds(gm)).to_be_hidden()


def test_pointing_at_an_enemy_beside_a_troop_gives_the_odds_of_its_melee(gm):
    melee = {**VOLLEY, "name": "Pikes", "shape": "emanation", "size": 5, "range": None}
    units = crowd("pf2e", "Guards", "town", at=[0, 0], abilities=[melee]), crowd("pf2e", at=[4, 0])
    gm.open(fight("pf2e", *units, map={"size": [16, 12]}))
    gm.do("turn", unit="Guards")
    gm.point([5, 1])
    expect(odds(gm)).to_contain_text(re.compile("Pikes.*→ Mob"))


@pytest.mark.parametrize("system", BODIES)
def test_a_forecast_is_charted_and_goes_out_of_date(gm, system):
    noted = crowd(system, MARKUP, notes=[{"name": "Howl", "text": "Calls for help."}])
    gm.open(fight(system, HERO, noted))
    forecast(gm)
    wins = panel(gm).locator(".wins li")
    expect(wins).to_have_text([re.compile(rf"^{side}\d+% to \d+%(under |over )?\d+%$") for side in ("town", "wild")])
    expect(panel(gm).locator(".losses tr")).to_contain_text(["Falls", "of 20 hp", MARKUP])
    expect(panel(gm)).to_contain_text(re.compile(r"Rounds: about \d"))
    expect(panel(gm).locator(".caveats")).to_contain_text(re.compile("casts no spells.*: Howl"))

    gm.do("start")
    expect(panel(gm)).to_contain_text("Out of date")
    gm.press("Shift+R")
    finished(gm)
    expect(panel(gm)).not_to_contain_text("Out of date")
    expect(panel(gm)).to_contain_text("Rounds left")


def test_a_pc_who_is_only_a_name_is_asked_about_before_any_percentage(gm):
    gm.open(fight("d20", {"name": "Mira", "side": "town", "pc": True}, RATS))
    gm.do("turn", unit="Rat")
    gm.page.get_by_role("article", name="Mira").hover()
    expect(odds(gm)).to_contain_text("Mira is only a name.")
    gm.page.mouse.move(0, 0)
    gm.press("Shift+F")
    expect(panel(gm).get_by_label("Mira: AC")).to_be_focused()
    assert "%" not in panel(gm).inner_text()
    panel(gm).get_by_label("Mira: AC").fill("30")
    panel(gm).get_by_label("Mira: HP").fill("200")
    panel(gm).get_by_label("Mira: Damage a round").focus()
    gm.type("50")
    expect(panel(gm).locator(".wins li").first).to_contain_text(re.compile("town.*over 9"), timeout=60_000)
    expect(panel(gm)).to_contain_text("Only your rough figures stand for Mira (AC 30, HP 200, Damage a round 50).")
    assert gm.unit("Mira")["hp"] is None

    gm.page.get_by_role("article", name="Mira").hover()
    expect(odds(gm)).to_contain_text("hp lost")


def test_one_side_alone_gets_a_reason(gm):
    gm.open(fight("d20", RATS))
    gm.press("Shift+F")
    expect(panel(gm).get_by_role("alert")).to_have_text("A forecast needs standing units on two sides.")


@pytest.mark.parametrize("system", BODIES)
def test_balance_is_applied_in_a_click_and_can_be_undone(gm, system):
    gm.open(fight(system, HERO, {**RATS, "count": 9}))
    gm.press("Shift+B")
    gm.type("50")
    expect(panel(gm).locator(".answer")).to_contain_text("town wins", timeout=120_000)
    count = int(panel(gm).locator(".tried .best span").first.inner_text())
    assert 1 < count < 9
    gm.click(f"Make it {count}")
    assert len(gm.view["units"]) == 1 + count
    gm.press("u")
    assert len(gm.view["units"]) == 10


def test_balance_says_when_no_number_does(gm):
    gm.open(fight("d20", {**HERO, "hp": 1, "ac": 1}, crowd("d20")))
    gm.press("Shift+B")
    gm.type("90")
    expect(panel(gm).locator(".answer")).to_contain_text("No number from 5 to 15 gives town 90%", timeout=120_000)


@pytest.mark.parametrize("system", BODIES)
@pytest.mark.parametrize("mapped", [True, False])
def test_a_typical_battle_replays_and_changes_nothing(gm, system, mapped):
    units = [{**HERO, "at": [0, 0]}, crowd(system, at=[5, 1])] if mapped else [HERO, crowd(system)]
    gm.open(fight(system, *units, map={"size": [12, 8]} if mapped else None))
    before = gm.view
    gm.press("Shift+T")
    replay = gm.page.get_by_role("dialog", name="A typical battle")
    expect(replay.locator(".board" if mapped else ".ranks")).to_contain_text("Mob", timeout=60_000)
    gm.press("Home")
    expect(replay.get_by_role("status")).to_have_text("As things stand")
    expect(replay.get_by_role("log")).to_have_text("")
    gm.press("ArrowRight")
    expect(replay.get_by_role("log")).to_contain_text("Round 1")
    gm.press("End")
    expect(replay.get_by_role("status")).to_contain_text("won by")
    expect(replay.get_by_role("log")).to_contain_text("damage")
    gm.press("n")
    gm.press("Escape")
    expect(replay).to_have_count(0)
    assert [gm.view[key] for key in ("revision", "units", "log")] == [
        before[key] for key in ("revision", "units", "log")
    ]


def test_the_help_lists_the_keys(gm):
    gm.open(fight())
    gm.press("?")
    for line in (
        "Shift+FForecast",
        "Shift+TShow a typical battle",
        "Shift+BBalance",
        "Shift+RForecast again",
        "PPrint",
    ):
        gm.sees(line, "dialog")
