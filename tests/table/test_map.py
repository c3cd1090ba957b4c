"""The board as the GM's page uses it: moving, reshaping, painting, areas and a picture."""

import struct
import zlib

import pytest
from playwright.sync_api import expect
from table.encounters import BARROW, QUAY, WEIR, in_order


@pytest.fixture
def weir(gm):
    gm.open(WEIR)
    in_order(gm, "Levy", "Reeve")
    return gm


def png(width, height):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    head = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    pixels = b"IDAT" + zlib.compress((b"\0" + b"\x80" * width) * height)
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, (head, pixels, b"IEND")))


def covers(gm, mark, square):
    inside = "(path, [x, y]) => path.isPointInFill(new DOMPoint(x + 0.5, y + 0.5))"
    return gm.page.locator(f".field-map path.b-{mark}").evaluate(inside, square)


def test_a_drag_shows_the_legal_squares_and_a_squad_flows_round_a_wall(weir):
    weir.point([5, 4])
    weir.page.mouse.down()
    weir.point([6, 7])
    assert covers(weir, "legal", [12, 4]) and not covers(weir, "legal", [13, 6]) and not covers(weir, "legal", [6, 7])
    weir.page.mouse.up()
    squares = weir.unit("Levy")["squares"]
    assert len(squares) == 9 and [6, 7] not in squares and max(y for _, y in squares) >= 7
    assert not covers(weir, "legal", [12, 4])


def test_a_move_too_far_is_refused_and_can_be_overruled(weir):
    weir.press("n")
    weir.drag([2, 4], [12, 9])
    expect(weir.page.get_by_role("alert")).to_contain_text("Reeve")
    assert weir.unit("Reeve")["squares"] == [[2, 4]]
    weir.press("!")
    assert weir.unit("Reeve")["squares"] == [[12, 9]]


def test_out_of_its_turn_a_unit_is_set_down_anywhere(weir):
    weir.drag([17, 7], [0, 8])
    assert min(weir.unit("Troll")["squares"]) == [0, 8]


def test_dragging_onto_an_enemy_attacks_it(weir):
    weir.do("set", unit="Reavers", at=[8, 3])
    weir.drag([5, 4], [9, 4])
    assert weir.unit("Reavers")["members"] == 12


def test_a_squad_is_reshaped_square_by_square(weir):
    weir.click("Reshape")
    weir.drag([4, 3], [7, 4])
    weir.click("As its move")
    squares = weir.unit("Levy")["squares"]
    assert [7, 4] in squares and [4, 3] not in squares and len(squares) == 9


def test_a_commander_shows_its_radius_and_who_is_in_it(weir):
    weir.do("set", unit="Troll", at=[0, 7])
    weir.do("set", unit="Slingers", at=[16, 7])
    weir.tap([2, 4])
    assert covers(weir, "radius", [16, 4]) and not covers(weir, "radius", [17, 4])
    commanded = weir.page.locator(".field-map .b-commanded")
    expect(commanded).to_have_count(1)
    expect(commanded).to_have_attribute("data-unit", "Levy")


def test_an_area_shows_who_is_caught_and_hurts_them(weir):
    weir.press("b")
    weir.point([17, 6], within=0.1)
    expect(weir.page.locator(".field-map .b-caught")).to_have_count(2)
    weir.tap([17, 6], within=0.1)
    weir.type("10")
    assert [weir.unit(name)["hp"] for name in ("Troll", "Reavers", "Levy")] == [50, 74, 60]


def test_walls_are_painted_in_one_stroke_and_undone_in_one(weir):
    weir.press("m")
    weir.click("Wall")
    weir.drag([1, 9], [4, 9])
    assert weir.view["setup"]["terrain"][9].startswith(".####.")
    weir.click("Done")
    weir.press("u")
    assert "#" not in weir.view["setup"]["terrain"][9]


def test_a_picture_is_laid_under_the_grid_and_lined_up(weir):
    weir.press("m")
    with weir.page.expect_file_chooser() as chooser:
        weir.click("Choose a picture")
    chooser.value.set_files({"name": "weir.png", "mimeType": "image/png", "buffer": png(1000, 500)})
    weir.sees("Drag a box", ".banner")
    assert float(weir.view["setup"]["picture"]["scale"]) == 50
    # Three of the picture's squares are two and a half of the grid's.
    weir.point([2, 2], within=0)
    weir.page.mouse.down()
    weir.point([4, 4], within=0.5)
    weir.page.mouse.up()
    setup = weir.view["setup"]
    assert float(setup["picture"]["scale"]) == pytest.approx(125 / 3, abs=1)
    assert len(setup["terrain"][0]) in (24, 25)
    weir.page.reload()
    expect(weir.page.locator(".field-map image")).to_be_visible()


def test_what_is_no_picture_is_refused(weir):
    weir.press("m")
    with weir.page.expect_file_chooser() as chooser:
        weir.click("Choose a picture")
    chooser.value.set_files({"name": "map.svg", "mimeType": "image/svg+xml", "buffer": b"<svg onload='alert(1)'/>"})
    expect(weir.page.get_by_role("alert")).to_contain_text("no PNG")


def test_reinforcements_are_placed_before_they_arrive(weir):
    weir.command("add wolf hp9 arrives 2")
    weir.drag(weir.unit("Wolf")["squares"][0], [19, 0])
    assert weir.unit("Wolf")["status"] == "waiting"
    weir.do("turn", unit="Levy")
    assert (weir.unit("Wolf")["status"], weir.unit("Wolf")["squares"]) == ("active", [[19, 0]])


def test_a_troop_is_reshaped_segment_by_segment_from_its_leaders_card(gm):
    gm.open(QUAY)
    in_order(gm, "Provost")
    gm.click("Reshape")
    gm.drag([1, 6], [5, 4])
    gm.click("As its move")
    assert sorted(gm.unit("Watch")["segments"]) == [[1, 4], [3, 4], [3, 6], [5, 4]]
    gm.sees("4 actions", ".turn")


def test_a_battle_gains_a_map_and_retainers_move_in_one_drag(gm):
    gm.open(BARROW)
    gm.press("m")
    gm.click("Make a map")
    gm.press("Escape")
    gm.do("set", unit="Spears", at=[10, 12])
    gm.do("turn", unit="Spears")
    gm.drag([10, 12], [13, 12])
    assert min(gm.unit("Spears")["squares"]) == [13, 12]
    gm.sees("15 ft", ".log")
