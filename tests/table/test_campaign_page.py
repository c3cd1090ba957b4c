"""The campaign on screen."""

import random
import re

import pytest
from playwright.sync_api import expect
from table.driving import GM, serving

from warband import Campaign, Store
from warband.rules import SYSTEMS, system_named

WATCH = """
name: The gate
system: d20
units:
  - {name: Reeve, side: town, pc: true, hp: 25, bab: 3, scores: {cha: 14}, feats: [command]}
  - {name: Pikes, side: town, squad: 12, hp: 5, leader: Reeve, fearless: true}
  - {name: Troll, side: wild, hp: 30}
"""
MARKUP = "<img src=x onerror=alert(1)>"


def field(gm, label, inside="dialog"):
    return gm.page.locator(inside).get_by_label(label, exact=True)


def found(gm, name):
    gm.open(WATCH)
    gm.click("Campaign")
    gm.type(name)


def test_survivors_begin_a_campaign_in_two_inputs(gm):
    gm.open(WATCH)
    gm.press("n")
    gm.command("pikes 7")
    gm.command("troll 30")
    with gm.within(2):
        gm.click("Keep the survivors")
        gm.sees("members 11", "dialog")
        gm.press("Enter")
    gm.sees("Veterans of the gate", "header.top")
    assert [(unit["name"], unit["hp"]) for unit in gm.view["units"]] == [("Reeve", 25), ("Pikes", 53)]
    expect(gm.page.get_by_role("button", name="Roll initiative")).to_be_hidden()
    gm.click("All battles")
    gm.click(re.compile("^Veterans of the gate"))
    gm.sees("11 of 12 members", ".camp")


def test_a_fight_is_written_back_with_the_gms_edits_and_undone(gm):
    found(gm, "The watch")
    gm.click("March out")
    field(gm, "Their foes").fill("3 wolves ac12 hp6 d6")
    gm.click("March")
    assert len(gm.view["units"]) == 5 and gm.view["sides"][0] == "town"
    gm.command("pikes 12")
    gm.command("reeve is cursed")
    gm.click("The watch")
    gm.sees("Away in Fight 2", ".camp")
    gm.command("pikes heal 1")
    gm.command("reeve hp 3")
    gm.sees("Reeve is away in Fight 2", ".notice")
    gm.click("Away in Fight 2")

    gm.click("Bring them home")
    gm.sees("members 12 → 10", "dialog")
    gm.click("Edit Reeve")
    field(gm, "Conditions", "li[aria-label=Reeve]").fill("")
    field(gm, "HP", "li[aria-label=Reeve]").fill("20")
    gm.press("Tab")
    gm.sees("hp 25 → 20", "dialog")
    gm.click("Write it back")
    assert (gm.unit("Reeve")["hp"], gm.unit("Reeve")["conditions"], gm.unit("Pikes")["hp"]) == (20, {}, 48)
    gm.click(re.compile("^Fight 2"))
    gm.sees("Nothing that happens here reaches the roster")
    gm.click("The watch")
    gm.click("Undo")
    gm.sees("Away in Fight 2", ".camp")
    assert gm.unit("Pikes")["hp"] == 60


def test_the_survival_saves_can_be_real_dice(gm):
    found(gm, "Real dice")
    gm.click("March out")
    gm.press("Enter")
    gm.click("Dice")
    gm.click("We roll everything")
    gm.command("pikes 10")
    gm.click("Bring them home")
    gm.click("Roll them ourselves")
    gm.type("20 20")
    gm.sees("survived 0 → 2", "dialog")
    gm.press("Enter")
    gm.click("Rest and re-form")
    assert gm.unit("Pikes")["members"] == 12


def test_a_new_campaign_raises_a_squad_and_joins_an_open_battle(gm):
    gm.click("New campaign")
    gm.type(MARKUP)
    gm.sees("An empty roster")
    gm.command("pc Mira")
    gm.command("6 farmers ac11 hp4 d6")
    gm.command("mira bab 2 command_value 4")
    gm.click("Train a squad")
    gm.type(MARKUP)
    gm.sees("a squad of 6, in 6 days", ".log")
    gm.click("All battles")
    gm.click(re.compile("The toll bridge"), ".examples")
    gm.click("Campaign")
    gm.click(MARKUP, "dialog")
    gm.click("March")
    assert gm.unit(MARKUP)["side"] == "wardens" and len(gm.unit(MARKUP)["squares"]) == 9
    gm.click("Bring them home")
    gm.sees(MARKUP, "dialog")
    assert gm.page.locator("img").count() == 0
    gm.click("Call them back as they left")
    gm.sees("Called back from The toll bridge", ".log")


def test_the_roster_marches_into_an_example_and_into_a_file(gm, tmp_path):
    found(gm, "Wanderers")
    gm.click("March out")
    gm.page.get_by_label("The toll bridge").check()
    field(gm, "Pikes").uncheck()
    gm.click("March")
    assert gm.unit("Reeve")["side"] == "wardens"
    gm.click("Wanderers")
    gm.click("March out")
    (tmp_path / "gate.yaml").write_text(WATCH.replace("squad: 12", "squad: 5").replace("The gate", "The postern"))
    with gm.page.expect_file_chooser() as chooser:
        gm.click("Into an encounter file")
    chooser.value.set_files(tmp_path / "gate.yaml")
    gm.sees("The postern", "header.top")
    assert gm.unit("Pikes")["members"] == 12


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_new_campaign_of_any_system_marches_onto_a_map(gm, system):
    gm.click("New campaign")
    gm.page.get_by_label(system_named(system).title).check()
    gm.fill("Name", f"Fresh {system}", enter=True)
    gm.command("pc Mira")
    gm.click("March out")
    gm.tick("Play on a map")
    gm.click("March")
    assert gm.view["system"]["name"] == system and len(gm.unit("Mira")["squares"]) == 1


def imported(gm, path):
    with gm.page.expect_file_chooser() as chooser:
        gm.click("Import a campaign")
    chooser.value.set_files(path)


def test_a_campaign_larger_than_one_upload_moves_to_another_table(gm, new_page, tmp_path):
    pictures = [b"\x89PNG\r\n\x1a\n" + random.Random(seed).randbytes(11_000_000) for seed in (1, 2)]
    with Store(tmp_path / "first") as store:
        fight = Campaign.begin(store, "Atlas", "d20", [{"name": "Scout", "hp": 8}]).fight()
        for picture in pictures:
            fight.do("map", image=store.put_picture(picture))
    with serving(tmp_path / "first") as url:
        first = GM(new_page(), url)
        first.click(re.compile("^Atlas"))
        with first.page.expect_download() as download:
            first.click("Export the campaign")
        download.value.save_as(path := tmp_path / download.value.suggested_filename)
    assert path.name == "Atlas.warband" and path.stat().st_size > 20_000_000
    imported(gm, path)
    gm.sees("Away in Fight 1", ".camp")
    gm.click("Away in Fight 1")
    address = f"{gm.page.url.partition('?')[0]}picture/{gm.view['setup']['picture']['image']}"
    assert gm.page.request.get(address).body() == pictures[1]


@pytest.mark.parametrize("content", [b"", b"name: not a campaign"])
def test_a_bad_file_is_named_and_nothing_is_added(gm, tmp_path, content):
    before = gm.view["campaigns"]
    (tmp_path / "old.warband").write_bytes(content)
    imported(gm, tmp_path / "old.warband")
    gm.sees("old.warband: this is no campaign file", ".notice")
    assert gm.view["campaigns"] == before


def test_deleting_a_campaign_asks_first_and_takes_its_fights(gm):
    found(gm, "Doomed")
    gm.click("All battles")
    battles = len(gm.view["battles"])
    gm.click("Delete Doomed")
    gm.sees("its roster and its 1 fight.", "dialog")
    gm.click("Delete")
    assert len(gm.view["battles"]) == battles - 1 and "Doomed" not in [one["name"] for one in gm.view["campaigns"]]


CRYPT = """
name: The ossuary
system: basic
settings: {prices: {two-handed: 15}}
units:
  - {name: Cleric, side: party, pc: true, level: 3, hp: 14, scores: {cha: 16}}
  - {name: Thief, side: party, pc: true, level: 3, hp: 8}
  - {name: Pikes, side: party, squad: 6, leader: Cleric, level: 1, kit: heavy, armor: 4, shield: true, weapon: spear}
  - {name: Goblin, side: lair, count: 9, hp: 3, morale: 7}
"""


def test_after_the_crypt_the_squad_is_paid_levels_up_recruits_and_is_printed(gm):
    gm.open(CRYPT)
    gm.press("n")
    gm.command("pikes 9")
    gm.press("Enter")
    gm.click("Dice")
    gm.click("We roll everything")
    with gm.within(5):
        gm.click("Campaign")
        gm.press("Enter")
        for amount in ("10000", "900", "5"):
            gm.type(amount)
    for line in ("Pikes takes 300: one of 3 shares", "Pikes is paid 25", "Pikes reaches level 2"):
        gm.sees(line, ".log")
    with gm.within(4), gm.page.expect_download() as download:
        gm.click("Recruit", "article[aria-label=Cleric]")
        gm.type("4 3")
        gm.click("Print Pikes")
    gm.sees("Pikes now has 6 members, at level 2", ".log")
    assert download.value.path().read_bytes().startswith(b"%PDF") and download.value.suggested_filename == "Pikes.pdf"

    gm.click("Recruit", "article[aria-label=Cleric]")
    gm.sees("already tried to recruit on this visit", ".notice")
    gm.click("New visit")
    gm.click("Recruit", "article[aria-label=Cleric]")
    assert gm.view["question"]["purpose"] == "recruit"


def test_a_squads_forms_open_on_what_it_has(gm):
    gm.open(CRYPT)
    gm.click("Campaign")
    gm.type("Armourers")
    gm.click("Equip")
    expect(field(gm, "Armor")).to_have_value("4")
    field(gm, "Shield").uncheck()
    field(gm, "Weapon").select_option("two-handed")
    gm.sees("It costs 90.", "dialog")
    gm.click("Equip", "dialog")
    gm.sees("heavy kit: armour 4, two-handed weapons", ".camp")
    gm.click("Name members")
    gm.fill("Names", "Ada, Bram", enter=True)
    gm.sees("Bram", ".camp .hp-grid")


def test_a_troop_replenishes_and_names_its_quarry(gm):
    gm.open("system: pf2e\nunits: [{name: Guard, side: watch, from: City Guard Squadron}]")
    gm.command("guard 30")
    gm.click("Campaign")
    gm.type("Night watch")
    gm.sees("3 of 4 segments", ".camp")
    gm.click("Replenish")
    gm.sees("4 of 4 segments", ".camp")
    gm.click("Name a quarry")
    gm.type("the Eel")
    gm.sees("the Eel", ".camp")
