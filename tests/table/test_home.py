"""Around a battle: several at once, restarts, and a table that cannot start."""

import re
import socket
import subprocess

from playwright.sync_api import expect
from table.driving import GM, serve_command, serving
from table.encounters import WEIR, in_order


def test_f14_f15_battles_outlive_a_restart_with_their_secrets_and_their_undo(page, tmp_path):
    with serving(tmp_path) as url:
        gm = GM(page, url)
        gm.open(WEIR)
        gm.command("reavers hide")
        gm.do("set", unit="Slingers", name="Fowlers")
        in_order(gm, "Reeve", "Levy")
        for _ in range(2):
            gm.do("turn", unit="Reeve")
        gm.command("levy hp 37")
        gm.command("levy is shaken")
        paused = gm.view
        gm.click("All battles")
        gm.click(re.compile("Four gnolls"))
        gm.click("Roll initiative")
    with serving(tmp_path) as url:
        gm = GM(page, url)
        expect(page.locator(".saved li")).to_have_text([re.compile("Four gnolls"), re.compile("The weir.*Round 3")])
        gm.click(re.compile("^The weir"), ".saved")
        assert all(gm.view[part] == paused[part] for part in ("round", "active", "units", "log", "history"))
        levy = gm.unit("Levy")
        assert (gm.view["active"], levy["hp"], levy["members"], levy["conditions"]) == ("Reeve", 37, 10, {"shaken": 1})
        assert gm.unit("Reavers")["hidden"] and gm.unit("Fowlers")
        gm.press("u")
        gm.press("u")
        assert gm.unit("Levy")["hp"] == 60
        gm.press("y")
        assert gm.unit("Levy")["hp"] == 37


def test_an_open_question_outlives_a_kill(page, tmp_path):
    with subprocess.Popen(serve_command(tmp_path), stdout=subprocess.PIPE, text=True) as process:
        try:
            gm = GM(page, process.stdout.readline().split()[-1])
            gm.open(WEIR)
            gm.press("o")
            gm.press("Enter")
            gm.press("n")
            gm.type("17")
            asked = gm.view
        finally:
            process.kill()
    page.locator("#popup[aria-hidden=false]").wait_for()
    gm.type("4")
    expect(page.get_by_role("alert")).to_contain_text("Warband cannot be reached")
    with serving(tmp_path) as url:
        assert GM(page, f"{url}?battle={asked['battle']}").view["question"] == asked["question"]


def test_two_windows_hold_two_battles(gm, new_page, table_url):
    other = GM(new_page(), table_url)
    gm.open(WEIR)
    other.open(WEIR)
    gm.command("troll 9")
    other.command("troll 20")
    assert (gm.unit("Troll")["hp"], other.unit("Troll")["hp"]) == (51, 40)


def test_a_battle_is_deleted_only_after_a_warning(gm):
    gm.open(WEIR.replace("The weir", "Doomed"))
    gm.click("All battles")
    gm.click("Delete Doomed")
    gm.sees("cannot be undone", "dialog")
    gm.click("Delete", "dialog")
    assert "Doomed" not in [battle["name"] for battle in gm.view["battles"]]


def test_a_link_to_no_battle_says_so_on_the_first_screen(page, table_url):
    GM(page, f"{table_url}?battle=gone")
    expect(page.get_by_role("alert")).to_contain_text("There is no such saved battle")


def refusal(command):
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2 and "Traceback" not in done.stderr and done.stdout == ""
    return " ".join(done.stderr.split())


def test_a_busy_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in refusal(serve_command(tmp_path, port=port))


def test_a_second_warband_on_one_folder_is_told_of_the_first(page, tmp_path):
    with serving(tmp_path, "bridge") as url:
        assert "Another Warband is using" in refusal(serve_command(tmp_path))
        gm = GM(page, url)
        gm.press("n")
        assert gm.view["round"] == 1
