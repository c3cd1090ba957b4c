"""A GM's browser and a phone's at once: sharing, seats, secrets on the wire, and catching up."""

import base64
import socket
from urllib.parse import urlsplit

from d20_cast import PIKES, RAIDERS, REEVE, TROLL, at, field
from playwright.sync_api import expect
from table.driving import GM
from table.phones import PHONE, Player, send, share, sharing

# Every secret is a text that could be on the wire for no other reason.
SECRETS = ("Ambushers", "Latecomer", "goats", "poisoned", "73519", "73514")
KNIFE = {"name": "poisoned knife", "bonus": 4, "damage": "1d4"}
OGRE = TROLL | {"hp": 73519, "attacks": [*TROLL["attacks"], KNIFE], "notes": [{"name": "Fear", "text": "goats"}]}
AMBUSH = {
    "name": "The toll bridge",
    "system": "d20",
    "map": field(24, 12),
    "units": [
        at(REEVE, 4, 2),
        at(PIKES, 1, 5),
        at(OGRE, 5, 2),
        at(RAIDERS, 18, 7, name="Ambushers", hidden=True),
        at(TROLL, 20, 1, name="Latecomer", arrives=9),
    ],
}
PIXEL = base64.b64decode("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7")


def seated(gm, phone, encounter=AMBUSH, unit="Reeve"):
    gm.open(encounter)
    player = Player(phone, share(gm))
    player.click(f"Take {unit}")
    return player


def listening(url):
    with socket.socket() as probe:
        return probe.connect_ex((urlsplit(url).hostname, urlsplit(url).port)) == 0


def test_sharing_is_off_until_the_switch_and_the_screen_needs_none(tmp_path, page, new_page):
    with sharing(tmp_path) as url:
        gm = GM(page, url)
        gm.open(AMBUSH)
        assert not listening(url.replace("127.0.0.1", "127.0.0.2"))
        gm.click("Players")
        with page.context.expect_page() as opened:
            gm.click("Open the shared screen")
        tv = opened.value
        gm.do("turn", unit="Troll")
        expect(tv.locator(".top")).to_contain_text("Troll to act")
        expect(tv.locator(".card")).to_contain_text("unhurt")
        gm.click("Share the table")
        expect(page.get_by_alt_text("The players' link")).to_be_visible()
        expect(tv.get_by_alt_text("The players' link").last).to_be_visible()
        link = gm.view["sharing"]["url"]
        player = Player(new_page(**PHONE), link)
        gm.click("Stop sharing")
        expect(player.page.locator("#popup")).to_have_attribute("aria-hidden", "false")
        assert not listening(link)
        gm.do("turn", unit="Reeve")
        expect(tv.locator(".top")).to_contain_text("Reeve to act")


def test_nothing_on_the_players_wire_holds_a_secret(gm, phone, table_url):
    frames, responses = [], []
    phone.on("websocket", lambda line: line.on("framereceived", lambda frame: frames.append(str(frame))))
    phone.on("response", lambda response: responses.append(response))
    player = seated(gm, phone)
    gm.do("start")
    gm.do("turn", unit="Ambushers")
    gm.do("move", unit="Ambushers", to=[15, 7])
    gm.do("damage", target="Troll", amount=5)
    gm.do("turn", unit="Reeve")
    player.sees("Your turn")
    player.tap([5, 2])
    player.sees("Troll", ".card")
    player.click("Attack: mace")
    revision = player.view["revision"]
    for name in ("Ambusher", "Latecome"):
        keys = {"unit": "Reeve", "target": name}
        assert "no unit" in send(player, "do", step="attack", keys=keys, revision=revision)["error"]
    assert "not revealed" in send(player, "own-odds", step="attack", keys={"unit": "Reeve", "target": "Troll"})["error"]
    wire = "".join([*frames, *(one.text() for one in responses if one.request.resource_type == "document")])
    assert "Reeve attacks Troll" in wire
    assert [secret for secret in (*SECRETS, urlsplit(table_url).path) if secret in wire] == []
    assert {one.request.resource_type for one in responses} <= {"document", "script", "stylesheet", "font", "other"}

    gm.do("set", unit="Troll", revealed=True)
    player.sees("poisoned knife", ".card")


def test_the_players_link_cannot_act_as_the_gm(gm, phone):
    player = seated(gm, phone)
    gm.do("turn", unit="Troll")
    player.sees("Troll to act")
    revision, before = player.view["revision"], gm.view["revision"]
    for name, arguments, why in (
        ("undo", {"revision": before}, "cannot do that"),
        ("give", {"unit": "Troll", "player": "x"}, "cannot do that"),
        ("export", {}, "cannot do that"),
        ("take", {"unit": "Troll"}, "not free"),
        ("do", {"step": "set", "keys": {"unit": "Troll", "hp": 1}, "revision": revision}, "Only the GM"),
        ("do", {"step": "attack", "keys": {"unit": "Reeve", "target": "Troll"}, "revision": revision}, "turn"),
    ):
        assert why in send(player, name, **arguments)["error"]
    assert gm.view["revision"] == before


def test_players_get_only_the_picture_of_the_battle_that_they_are_shown(gm, phone, table_url):
    player = seated(gm, phone)
    link = gm.view["sharing"]["url"]
    shown, other = (
        gm.page.request.post(f"{table_url}picture", data=PIXEL + tail).json()["result"]["id"] for tail in (b"", b"2")
    )
    with phone.expect_response(f"**/players/picture/{shown}") as fetched:
        gm.do("map", image=shown, scale="1", x="0", y="0")
    assert fetched.value.ok
    gm.open(AMBUSH | {"name": "The next room"})
    gm.do("map", image=other, scale="1", x="0", y="0")
    gm.sees("The players are looking at The toll bridge.")
    assert player.view["setup"]["name"] == "The toll bridge"
    assert [phone.request.get(link + path + other).status for path in ("players/picture/", "picture/")] == [404, 403]
    gm.click("Show them this battle")
    player.sees("The next room", ".chooser")
    assert [phone.request.get(f"{link}players/picture/{one}").status for one in (shown, other)] == [404, 200]


def test_the_gm_answers_for_a_player_undoes_them_and_takes_a_unit_back(gm, phone):
    player = seated(gm, phone)
    gm.do("turn", unit="Reeve")
    player.click("My dice", role="switch")
    player.click("Attack: mace → Troll")
    player.click("15", ".pad")
    gm.sees("is being asked this too")
    gm.type("6")
    player.sees("Troll takes 8 damage.")
    gm.click("Undo")
    expect(phone.locator(".log")).not_to_contain_text("Troll takes")
    gm.press("Shift+P")
    gm.click("Take back Reeve")
    player.sees("No unit is free", ".chooser")
    gm.page.get_by_label("Give a unit").last.select_option("Pikes")
    expect(phone.locator(".chooser")).to_be_hidden()
    assert player.view["yours"] == ["Pikes"]


def test_odds_appear_once_the_target_is_revealed(gm, phone):
    player = seated(gm, phone)
    gm.do("turn", unit="Reeve")
    player.click("Attack: mace")
    expect(phone.get_by_label("Odds")).to_be_hidden()
    gm.press("Shift+P")
    gm.page.get_by_label("Reveal", exact=True).select_option("Troll")
    expect(phone.locator(".banner")).to_be_hidden()
    player.click("Attack: mace")
    expect(phone.get_by_label("Odds")).to_contain_text("% to hurt")


def test_a_finger_moves_by_a_drag_or_by_a_tap_and_go_and_only_its_own_unit(gm, phone):
    player = seated(gm, phone)
    gm.do("turn", unit="Reeve")
    player.sees("Your turn")
    player.drag([4, 2], [2, 1])
    player.click("Move")
    player.tap([0, 0])
    assert player.unit("Reeve")["squares"] == [[2, 1]]
    assert phone.locator(".banner").bounding_box()["width"] == 360
    player.click("Go")
    player.drag([5, 2], [8, 4])
    assert [gm.unit(name)["squares"] for name in ("Reeve", "Troll")] == [[[0, 0]], [[5, 2]]]
    assert phone.evaluate("document.documentElement.scrollWidth") == 360


def test_a_character_who_is_only_a_name_enters_a_hit_and_a_spell(gm, phone):
    player = seated(
        gm, phone, {"system": "d20", "units": [{"name": "Mira", "side": "town", "pc": True}, TROLL]}, "Mira"
    )
    gm.do("turn", unit="Mira")
    player.click("Troll", ".order")
    player.click("I hit…")
    player.fill("Amount", "14", enter=True)
    gm.sees("286 of 300", ".log")
    player.click("Mira", role="tab")
    player.click("Spell or other action")
    player.fill("What", "bless", enter=True)
    gm.sees("on bless", ".log")


def test_started_with_share_the_gm_is_shown_the_code(tmp_path, page):
    with sharing(tmp_path, share=True) as url:
        GM(page, url).open(AMBUSH)
        expect(page.get_by_alt_text("The players' link")).to_be_visible()


def test_hostile_names_stay_text(gm, phone, new_page):
    name = "<img src=x onerror=window.hit=1>"
    units = [REEVE | {"name": name, "side": "<b>town</b>"}, TROLL | {"name": "'\");window.hit=1//"}]
    player = seated(gm, phone, {"name": "</script><i>x", "system": "d20", "units": units}, name)
    tv = new_page()
    tv.goto(gm.view["sharing"]["screen"])
    player.click("Your seat")
    player.fill("Your name, for the GM", "<img src=y>", enter=True)
    player.click("Close")
    gm.do("turn", unit=name)
    player.click(f"Attack: mace → {units[1]['name']}")
    gm.press("Shift+P")
    gm.sees("<img src=y>", ".audience")
    for page in (phone, tv, gm.page):
        expect(page.locator(".log")).to_contain_text(f"{name} attacks")
        assert page.evaluate("[window.hit, document.querySelector('img[src=x], img[src=y]')]") == [None, None]


def test_a_phone_that_slept_catches_up(gm, phone):
    player = seated(gm, phone)
    phone.evaluate("socket.io.reconnection(false); socket.io.engine.close()")
    gm.do("turn", unit="Reeve")
    gm.do("damage", target="Reeve", amount=7)
    assert player.view["round"] == 0
    phone.evaluate("socket.io.reconnection(true); socket.connect(); null")
    player.sees("Reeve takes 7 damage.")
    player.click("End turn")
    assert gm.view["active"] != "Reeve"


def test_after_a_restart_a_phone_comes_back_with_its_unit_and_its_question(tmp_path, page, phone):
    with sharing(tmp_path) as url:
        gm = GM(page, url)
        player = seated(gm, phone)
        gm.do("turn", unit="Reeve")
        player.click("My dice", role="switch")
        player.click("Attack: mace → Troll")
        page.close()
    with sharing(tmp_path, urlsplit(url).port, share=True):
        phone.wait_for_event("load", timeout=60_000)
        player.click("15", ".pad")
        player.click("1", ".pad")
        player.sees("Troll takes 3 damage.")
        assert player.view["yours"] == ["Reeve", "Pikes"]
