"""Setting a fight up with no file, and taking it away as one."""

import re
from pathlib import Path

from playwright.sync_api import expect
from table.encounters import WEIR

import warband

FIXTURES = Path(__file__).parents[1] / "files" / "fixtures"
PASTE = """(text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


def test_a_new_battle_is_filled_from_the_catalogue_a_form_and_a_line(gm):
    gm.click("New battle")
    gm.tick("Play on a map")
    gm.fill("Name", "Ambush", enter=True)

    gm.click("Add", ".tools")
    gm.type("sergeant")
    gm.fill("Side", "road", enter=True)

    gm.click("Add", ".tools")
    gm.click("Fill in a form")
    for label, text in {"Name": "Carters", "Squad": "6", "Leader": "Sergeant", "HP": "5", "Damage": "1d6"}.items():
        gm.fill(label, text)
    gm.click("Add", "dialog")

    gm.command("squad of 12 orcs side:wood")
    shown = [(unit["name"], unit["side"], unit.get("members"), len(unit["squares"])) for unit in gm.view["units"]]
    assert shown == [("Sergeant", "road", None, 1), ("Carters", "road", 6, 9), ("Orcs", "wood", 12, 9)]
    assert gm.page.title() == "Ambush · Warband"


def test_the_form_for_a_new_battle_remembers_the_party(gm):
    gm.press("n")
    gm.tick("Phases")
    gm.fill("Players' characters, clockwise", "Mira, Old Tam", enter=True)
    gm.press("Shift+O")
    with gm.within(2):
        gm.press("n")
        gm.fill("Their foes", "3 goblins", enter=True)
    assert [unit["name"] for unit in gm.view["units"]] == ["Mira", "Old Tam", "Goblin 1", "Goblin 2", "Goblin 3"]
    assert "phases" in gm.view["setup"]["rules"]


def test_a_slip_in_a_line_is_named_and_the_line_is_kept(gm):
    gm.open(WEIR)
    gm.command("7 goblins ac13 hp3 pd4")
    expect(gm.page.get_by_role("alert")).to_contain_text("pd4")
    expect(gm.page.get_by_label("Command")).to_have_value("7 goblins ac13 hp3 pd4")


def test_the_line_says_what_it_will_do_before_it_does_it(gm):
    gm.open(WEIR)
    gm.press("/")
    gm.page.keyboard.type("tro 14 crit")
    gm.sees("14 damage to Troll, critical", ".command output")
    assert gm.unit("Troll")["hp"] == 60


def test_pasted_text_is_shown_for_checking_before_it_is_added(gm):
    text = (FIXTURES / "ox-drive.txt").read_text("utf-8")
    gm.open(WEIR)
    gm.page.evaluate(PASTE, text)
    expect(gm.page.get_by_role("alert")).to_contain_text("is a pf2e stat block, and this battle is d20")
    gm.click("All battles")
    gm.page.evaluate(PASTE, text)
    expect(gm.page.locator("dialog h2")).to_have_text(re.compile("^Check "))
    assert len(gm.view["units"]) == 0
    gm.fill("Name", "Stampede", enter=True)
    assert gm.unit("Stampede")["kind"] == "troop"


def test_a_file_that_cannot_be_read_says_where_and_why(gm):
    gm.drop("weir.yaml", WEIR.replace("hp: 60", "hq: 60"))
    expect(gm.page.get_by_role("alert")).to_have_text(re.compile(r"weir\.yaml.*\d+.*hq"))
    gm.drop("list.txt", "eggs\nmilk\n")
    expect(gm.page.get_by_role("alert")).to_contain_text("list.txt")


def test_seats_leaders_sides_and_modules_are_changed_later(gm):
    gm.open(WEIR)
    gm.command("pc Mira")
    gm.click("Battle", ".tools")
    gm.tick("Seat initiative")
    gm.fill("Seats", "Mira, Reeve", enter=True)
    gm.click("Slingers", ".order")
    gm.click("Edit")
    gm.fill("Leader", "")
    gm.fill("Side", "river")
    gm.fill("Name", "Turncoats", enter=True)
    assert gm.view["setup"]["seats"] == ["Mira", "Reeve"] and "seat-initiative" in gm.view["setup"]["rules"]
    assert gm.unit("Turncoats")["side"] == "river"
    gm.click("Edit")
    gm.click("Remove from the battle")
    assert "Turncoats" not in [unit["name"] for unit in gm.view["units"]]


def test_an_exported_file_opens_as_the_same_fight(gm, tmp_path):
    gm.open(WEIR)
    gm.drag([17, 7], [12, 8])
    before = gm.view
    gm.click("Battle", ".tools")
    with gm.page.expect_download() as download:
        gm.click("Export as a file")
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    assert path.name == "The weir.yaml"
    assert warband.load(path).to_dict()["units"]["Troll"]["squares"][0] == [12, 8]
    gm.press("Escape")
    gm.click("All battles")
    with gm.page.expect_file_chooser() as chooser:
        gm.click("Open a file")
    chooser.value.set_files(path)
    gm.sees("The weir", ".title")
    expect(gm.page.locator("main.battle")).to_be_visible()
    assert gm.view["units"] == before["units"] and gm.view["battle"] != before["battle"]
