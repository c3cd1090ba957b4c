"""Whole fights with no mouse."""

import pytest
from playwright.sync_api import expect
from table.encounters import QUAY, WEIR, in_order


def keys(gm, text):
    for key in text.split():
        gm.press(key)


@pytest.mark.parametrize(("arrows", "system"), [(0, "d20"), (1, "basic"), (2, "pf2e")])
def test_a_fight_from_nothing_to_its_end(gm, arrows, system):
    keys(gm, "n Tab" + " ArrowDown" * arrows + " Enter")
    gm.press("/")
    for line in ("pc Mira hp900 ac15 +30 d4+9", "2 rats hp5 ac10 d2"):
        gm.type(line)
    keys(gm, "Escape n")
    struck = 0
    for _ in range(40):
        view = gm.view
        if view["winner"]:
            break
        if view["active"] != "Mira":
            gm.press("a")
        else:
            keys(gm, "n" if struck == view["round"] else "q Enter")
            struck = view["round"]
    assert (view["system"]["name"], view["winner"]) == (system, "party"), [
        line.get("text") for line in view["log"][-12:]
    ]
    gm.press("n")
    assert gm.view["round"] == 0
    gm.sees("After the fight", ".order")


def test_a_target_is_picked_with_the_arrows(gm):
    gm.open(WEIR)
    in_order(gm, "Slingers")
    gm.press("q")
    gm.sees("sling → Reavers", ".banner")
    gm.press("ArrowDown")
    gm.sees("sling → Troll", ".banner")
    gm.press("Enter")
    expect(gm.page.locator(".log .latest").first).to_contain_text("Troll")


def test_a_troop_moves_aims_and_takes_a_segment_by_keys(gm):
    gm.open(QUAY)
    in_order(gm, "Provost")
    gm.do("set", unit="Dockers", hp=200)

    def begin(label):
        gm.press("qwert"[[offer["label"] for offer in gm.view["focus"]["offers"]].index(label)])

    begin("Watch: Stride")
    keys(gm, "Shift+ArrowRight Enter")
    assert min(gm.unit("Watch")["squares"])[0] == 5
    begin("Watch: Volley (2 actions)")
    keys(gm, "PageDown")
    gm.sees("Catches Dockers", ".banner")
    gm.press("Enter")
    gm.type("1")
    assert [17, 3] not in gm.unit("Dockers")["squares"] and [19, 3] in gm.unit("Dockers")["squares"]


def test_a_folded_action_is_reached_by_tab(gm):
    gm.open(WEIR)
    in_order(gm, "Reeve")
    gm.press("x")
    while gm.inputs < 60 and not gm.page.evaluate("document.activeElement.textContent === 'Inspire the troops'"):
        gm.press("Tab")
    gm.press("Enter")
    expect(gm.page.locator(".log .latest").first).to_contain_text("Reeve")
    assert gm.view["focus"]["card"]["turn"] == "A move"


def test_the_help_lists_every_key_and_no_key_does_two_things(gm):
    gm.open(WEIR)
    shortcuts = gm.page.evaluate(
        "async () => (await import(new URL('static/shell.js', location.href))).shortcuts.map((s) => [s.keys, s.label])"
    )
    every = [key for own, _ in shortcuts for key in own]
    assert len(every) == len(set(every))
    gm.press("?")
    for label in filter(None, (label for _, label in shortcuts)):
        gm.sees(label, "dialog")
