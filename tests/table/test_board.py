"""The board in real Chromium, on a bare page that only records its gestures."""

import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from warband.table.server import STATIC

HOST = """<!doctype html><meta name="viewport" content="width=device-width">
<link rel="stylesheet" href="theme.css"><link rel="stylesheet" href="board.css">
<body style="margin: 0"><div id="map" style="height: 100vh"></div>
<script type="module">
  import { createBoard } from "./board.js";
  window.gestures = [];
  window.board = createBoard(document.getElementById("map"), (gesture) => gestures.push(gesture));
</script>"""
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="820" height="610"/>'
NO_KEYS = {"shift": False, "alt": False}

PIKES = {"name": "Pikes", "kind": "squad", "squares": [[3, 2], [2, 3], [3, 3]], "members": 3, "max_members": 4}
TROLL = {"name": "Troll", "side_index": 1, "squares": [[12, 5]]}
WATCH = {
    "name": "Watch",
    "kind": "troop",
    "squares": [[x, y] for x in range(6, 10) for y in (8, 9)],
    "segments": [[6, 8], [8, 8]],
    "riders": ["Reeve"],
}


class Board:
    def __init__(self, page, site):
        self.page = page
        page.goto(site)
        self.update(terrain=["." * 20] * 14, units=[PIKES, TROLL, WATCH])

    def update(self, **model):
        self.page.evaluate("model => board.update(model)", model)

    def at(self, x, y):
        """The pixel in the middle of a square."""
        return self.page.evaluate("point => board.locate(point)", [x + 0.5, y + 0.5])

    def scale(self):
        return self.at(1, 0)[0] - self.at(0, 0)[0]

    def click(self, x, y):
        self.page.mouse.click(*self.at(x, y))

    def hold(self, start, *path):
        self.page.mouse.move(*self.at(*start))
        self.page.mouse.down()
        for pixel in [self.at(*square) for square in path]:
            self.page.mouse.move(*pixel)

    def drag(self, *path):
        self.hold(*path)
        self.page.mouse.up()

    def touch(self, *moments):
        session = self.page.context.new_cdp_session(self.page)
        kinds = ["touchStart", *["touchMove"] * (len(moments) - 1), "touchEnd"]
        for kind, fingers in zip(kinds, [*moments, []], strict=True):
            points = [{"x": x, "y": y, "id": i} for i, (x, y) in enumerate(fingers)]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def keys(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def heard(self, kind):
        gestures = self.page.evaluate("gestures")
        return [{key: one[key] for key in one if key != "type"} for one in gestures if one["type"] == kind]

    def covers(self, selector, x, y):
        script = "(path, [x, y]) => path.isPointInFill(new DOMPoint(x, y))"
        return self.page.locator(selector).evaluate(script, [x + 0.5, y + 0.5])

    def count(self, selector):
        return self.page.locator(selector).count()


class Files(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        return "text/javascript" if path.endswith(".js") else super().guess_type(path)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = shutil.copytree(STATIC, tmp_path_factory.mktemp("board") / "site")
    (folder / "index.html").write_text(HOST)
    (folder / "map.svg").write_text(PICTURE)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=folder)) as server:
        Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture
def board(page, site):
    return Board(page, site)


def test_a_click_selects_a_unit_or_its_rider_or_taps_the_ground(board):
    for square in [(3, 3), (6, 8), (2, 2), (-1, 0)]:
        board.click(*square)
    assert [(one["unit"], one["rider"]) for one in board.heard("select")] == [("Pikes", None), ("Watch", "Reeve")]
    assert board.heard("tap") == [{"square": [2, 2], **NO_KEYS}]
    assert {"square": [3, 3], "unit": "Pikes", "corner": None} in board.heard("hover")


def test_a_drag_reports_the_bounding_box_the_pointer_and_the_keys(board):
    board.hold((3, 3), (8, 5))
    assert board.heard("dragstart") == [{"unit": "Pikes"}]
    board.update(legal=[[2, 2]])
    assert board.count(".b-astray") == 1
    board.update(legal=[[7, 4]])
    assert board.count(".b-astray") == 0
    board.page.keyboard.down("Shift")
    board.page.mouse.up()
    assert board.heard("drop") == [{"unit": "Pikes", "at": [7, 4], "square": [8, 5], "shift": True, "alt": False}]


def test_a_unit_cannot_be_dropped_off_the_map(board):
    board.drag((6, 8), (21, 13))
    assert board.heard("drop")[0]["at"] == [16, 12]


def test_a_drag_that_comes_home_or_is_escaped_moves_nothing(board):
    board.drag((12, 5), (14, 5), (12, 5))
    board.hold((12, 5), (14, 5))
    board.keys("Escape")
    board.page.mouse.up()
    assert board.heard("dragcancel") == [{"unit": "Troll"}] * 2
    assert board.heard("drop") == board.heard("select") == []


def test_panning_zooming_and_fitting(board):
    board.update(units=[{**TROLL, "movable": False}])
    fitted, goal = board.at(12, 5), board.at(9, 7)
    board.drag((12, 5), (9, 7))
    assert board.at(12, 5) == pytest.approx(goal, abs=1)
    before = board.scale()
    board.page.mouse.wheel(0, -200)
    board.page.wait_for_function("was => board.locate([1, 0])[0] - board.locate([0, 0])[0] > was * 1.2", arg=before)
    assert board.at(12, 5) == pytest.approx(goal, abs=1)
    board.page.get_by_label("Fit the map").click()
    assert board.at(12, 5) == fitted
    assert board.heard("dragstart") == []


def test_on_a_phone_one_finger_drags_and_two_pinch(phone, site):
    board = Board(phone, site)
    assert 0 < board.at(0, 0)[0] < board.at(19, 0)[0] < 360
    board.touch([board.at(12, 5)], [board.at(14, 7)], [board.at(15, 9)])
    before, (x, y) = board.scale(), board.at(12, 5)
    board.touch([(x, y), (x - 60, y)], [(x + 15, y), (x - 75, y)], [(x + 30, y), (x - 90, y)])
    phone.touchscreen.tap(*board.at(12, 5))
    assert [one["at"] for one in board.heard("drop")] == [[15, 9]]
    assert board.scale() == pytest.approx(2 * before, rel=0.05)
    assert [one["unit"] for one in board.heard("select")] == ["Troll"]


def test_picking_a_square_and_a_corner(board):
    board.update(mode={"kind": "square"})
    board.click(12, 5)
    board.update(mode={"kind": "corner"})
    board.click(4.3, 6.7)
    assert board.heard("square") == [{"square": [12, 5], "unit": "Troll", **NO_KEYS}]
    assert board.heard("corner") == [{"corner": [5, 7], **NO_KEYS}]
    assert board.heard("hover")[-1]["corner"] == [5, 7]


def test_a_quick_stroke_paints_every_square_once(board):
    board.update(mode={"kind": "paint", "brush": "#"})
    board.drag((2, 0), (-2, 0), (1, 0))
    board.click(5, 5)
    assert [one["squares"] for one in board.heard("paint")] == [[[2, 0], [1, 0], [0, 0]], [[5, 5]]]


def test_reshaping_squares(board):
    board.update(mode={"kind": "reshape", "unit": "Pikes"})
    board.drag((3, 2), (4, 3))
    board.drag((3, 2), (3, 3))
    board.click(2, 3)
    board.update(mode={"kind": "reshape", "unit": "Pikes", "squares": [[1, 1]]})
    board.click(1, 1)
    board.click(1, 2)
    assert [one["squares"] for one in board.heard("reshape")] == [
        [[4, 3], [2, 3], [3, 3]],
        [[3, 2], [3, 3]],
        [[1, 1], [1, 2]],
    ]


def test_reshaping_segments(board):
    board.update(mode={"kind": "reshape", "unit": "Watch"})
    board.drag((9, 9), (7, 11))
    board.click(5, 8)
    assert [one["segments"] for one in board.heard("reshape")] == [[[6, 8], [6, 10]], [[6, 8], [8, 8], [4, 8]]]


def test_a_box_over_known_squares_lines_the_grid_up(board):
    board.update(picture={"url": "map.svg", "scale": 50, "offset": [0, 0]}, mode={"kind": "align", "across": 5})
    board.page.wait_for_selector("image[width='820']")
    # The picture's own squares are 40 pixels wide and start at pixel (20, 10).
    board.drag(*[(x / 50 - 0.5, y / 50 - 0.5) for x, y in [(100, 90), (300, 290)]])
    [found] = board.heard("align")
    assert found["scale"] == pytest.approx(40, abs=0.3)
    assert found["offset"] == pytest.approx([20, 10], abs=1.5)
    assert found["size"] == [20, 15]


def test_the_keyboard_moves_picks_and_paints(board):
    board.keys("Tab PageDown PageDown Enter Enter ArrowLeft Shift+ArrowDown Enter")
    assert [one["unit"] for one in board.heard("select")] == ["Troll"]
    assert [one["at"] for one in board.heard("drop")] == [[11, 10]]
    board.update(mode={"kind": "corner"})
    board.keys("ArrowUp Enter")
    assert board.heard("corner")[0]["corner"] == [11, 9]
    board.update(mode={"kind": "paint", "brush": "~"})
    board.keys("Enter ArrowRight Escape Enter ArrowUp Enter Escape")
    assert board.heard("paint") == [{"brush": "~", "squares": [[12, 9], [12, 8]], **NO_KEYS}]
    assert board.heard("cancel") == [{}]


def test_a_ring_with_a_diagonal_tail_is_one_mass_with_a_hole(board):
    ring = [[x, y] for x in range(3) for y in range(3) if [x, y] != [1, 1]]
    board.update(units=[{"name": "Ring", "kind": "squad", "squares": [*ring, [3, 3]]}])
    covered = [[x, y] for x in range(5) for y in range(5) if board.covers(".b-mass", x, y)]
    assert covered == [*ring, [3, 3]]
    assert board.covers(".b-mass", 2.5, 2.5)


def test_terrain_is_drawn_where_it_is_on_a_large_map(board):
    rows = ["." * 300] * 299
    board.update(terrain=[*rows, "." * 296 + "#~cn"])
    for x, name in enumerate(["wall", "difficult", "crowd", "narrow"], 296):
        assert board.covers(f".b-tint.b-{name}", x, 299)
        assert not board.covers(f".b-tint.b-{name}", x - 1, 299)
    board.update(terrain=[*rows, "." * 300])
    assert board.count(".b-tint") == 0


def test_marks_come_and_go(board):
    board.update(radius={"squares": [[3, 3]], "units": ["Reeve"]}, area={"squares": [[12, 5]], "units": ["Troll"]})
    board.update(targets=["Troll"], ghost={"squares": [[0, 0]]})
    assert board.page.locator(".b-commanded").get_attribute("data-unit") == "Watch"
    assert board.page.locator(".b-caught").get_attribute("data-unit") == "Troll"
    assert board.covers(".b-area", 12, 5) and board.covers(".b-radius", 3, 3) and board.covers(".b-ghost", 0, 0)
    assert board.page.locator(".b-sights").get_attribute("d")
    board.update(area=None, targets=None)
    assert (board.count(".b-caught"), board.count(".b-commanded")) == (0, 1)
    assert not board.page.locator(".b-sights").get_attribute("d")


def test_a_group_shares_a_plate(board):
    rats = [{"name": f"Rat {i}", "group": "Rat", "squares": [[i, 4]], "down": i == 3} for i in range(1, 5)]
    board.update(units=rats)
    assert board.page.locator(".b-plate").all_text_contents() == ["Rat ×3"]


def test_only_what_changed_is_touched(board):
    touched = board.page.evaluate(
        """model => {
            const observer = new MutationObserver(() => {});
            observer.observe(document.body, { subtree: true, childList: true, attributes: true });
            board.update(model);
            return observer.takeRecords().map(({ target }) => target.dataset.unit ?? target.dataset.plate);
        }""",
        {"terrain": ["." * 20] * 14, "units": [PIKES, {**TROLL, "squares": [[13, 5]]}, WATCH]},
    )
    assert set(touched) == {"Troll"}


def test_names_stay_text(board):
    name = "<img src=x onerror=alert(1)>"
    board.update(units=[{**PIKES, "name": name, "riders": [name], "conditions": [name]}])
    board.click(3, 3)
    assert board.page.locator(".b-plate").text_content().count(name) == 3
    assert board.count("img") == 0
    assert board.heard("select")[0]["unit"] == name
