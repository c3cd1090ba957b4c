"""What a GM is handed stays text, stays on this machine, and reads none of its files."""

import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from table.driving import GM
from table.encounters import WEIR

import warband

MARKUP = "<img src=x onerror=alert(1)>"
# Each would end the string, script or template that it was pasted into.
NAMES = [MARKUP, "</script><b id=x>", "`${alert(1)}`\\", "\"');alert(1)//", "__proto__"]


def hostile(system, mapped):
    attacks = [{"name": MARKUP, "bonus": 30, "damage": "1d4"}]
    common = {"hp": 50, "attacks": attacks, "notes": [{"name": MARKUP, "text": MARKUP}]}
    units = [common | {"name": name, "side": NAMES[index % 2], "at": [index, 0]} for index, name in enumerate(NAMES)]
    units.append(common | {"name": f"{MARKUP}s", "side": MARKUP, "count": 2, "at": [0, 3]})
    return {"name": MARKUP, "system": system, "units": units, "map": {"size": [8, 6]} if mapped else None}


@pytest.mark.parametrize(("system", "mapped"), [("d20", True), ("basic", False), ("pf2e", True)])
def test_names_stay_text_everywhere(gm, system, mapped):
    page, alerts = gm.page, []
    page.on("dialog", lambda dialog: (alerts.append(dialog.message), dialog.dismiss()))

    def shown_in(*places):
        for place in places:
            expect(page.locator(place).first).to_contain_text(MARKUP[:20])
        expect(page.locator("img, #x")).to_have_count(0)

    gm.open(hostile(system, mapped))
    gm.do("turn", unit=MARKUP)
    gm.do("effect", target=MARKUP, condition=MARKUP)
    shown_in(".title", ".order", ".stage", ".card", ".log", ".actions")
    assert all(gm.unit(name) for name in NAMES) and page.title() == f"{MARKUP} · Warband"
    for key in "dhci,":
        gm.press(key)
        expect(page.locator("dialog")).to_be_visible()
        expect(page.locator("img, #x")).to_have_count(0)
        gm.press("Escape")
    gm.press("o")
    shown_in("dialog")
    gm.click("We roll everything")
    gm.press("q")
    shown_in(".banner")
    gm.press("Enter")
    shown_in(".question")
    gm.type(MARKUP)
    expect(page.get_by_role("alert")).to_contain_text("<img")
    gm.press("Escape")
    gm.press("/")
    page.keyboard.type(f"{MARKUP} 3")
    shown_in(".command output")
    gm.click("All battles")
    shown_in(".saved")
    gm.click(f"Delete {MARKUP}")
    shown_in("dialog")
    gm.press("Escape")
    gm.drop(f"{MARKUP}.txt", "nothing")
    shown_in(".notice")
    assert alerts == []


def test_no_request_leaves_the_table(new_page, table_url):
    page, asked = new_page(), []
    page.context.on("request", lambda request: asked.append(request.url))
    page.on("websocket", lambda socket: asked.append(socket.url))
    # What the page's own policy stops is never requested, and counts all the same.
    page.add_init_script("addEventListener('securitypolicyviolation', (event) => { throw Error(event.blockedURI); })")
    gm = GM(page, table_url)
    gm.open(WEIR)
    for key in ("n", "a", "+", "Escape", "m", "Escape", "l", "?"):
        gm.press(key)
    assert {urlsplit(url).netloc for url in asked} == {urlsplit(table_url).netloc}
    assert any(url.startswith("ws:") for url in asked) and any(url.endswith(".woff2") for url in asked)


@pytest.mark.parametrize("way", ["drop", "step"])
def test_an_upload_cannot_make_the_server_read_a_file(gm, tmp_path, way):
    private = tmp_path / "private.txt"
    private.write_text("Hush Hound: AC 7 [12], HD 2 (9hp), Att 1 x bite (1d6), THAC0 18 [+1], MV 120' (40'), ML 8\n")
    answers = []
    gm.open({"system": "basic", "units": [{"name": "Mira", "pc": True}]})
    for path in (private, tmp_path / "missing.txt"):
        unit = {"name": "Dog", "from": str(path)}
        if way == "drop":
            gm.drop("theirs.json", json.dumps({"system": "basic", "units": [unit]}))
        else:
            with pytest.raises(AssertionError):
                gm.do("add", unit=unit)
        answers.append(gm.page.get_by_role("alert").inner_text().replace(path.name, ""))
    # It does not even tell whether the file is there.
    assert answers[0] == answers[1] and "Hush" not in answers[0]
    assert [unit["name"] for unit in gm.view["units"]] == ["Mira"]
    assert warband.load({"system": "basic", "units": [{"name": "Dog", "from": str(private)}]}).card("Dog")
