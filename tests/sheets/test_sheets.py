"""Sheets, read back from the PDF with poppler."""

import re
import subprocess
import sys

import pytest
from PIL import Image

import warband
from warband.sheets import sheets

SPEAR = [{"name": "spear", "bonus": 1, "damage": "1d8"}]
VOLLEY = {"name": "Volley", "save": "ref", "dc": 19, "shape": "burst", "size": 10, "range": 60, "damage": {2: "2d8"}}
CROWDS = {
    "d20": {"squad": 12, "hp": 5, "ac": 13, "attacks": SPEAR},
    "basic": {"squad": 4, "level": 1, "kit": "archers", "armor": 2, "quivers": 2},
    "pf2e": {"troop": True, "hp": 75, "ac": 22, "abilities": [VOLLEY], "weaknesses": {"area": 5}},
}
WOLF = {"name": "Wolf", "side": "wild", "hp": 13, "ac": 14, "attacks": [{"name": "bite", "bonus": 3, "damage": "1d6"}]}
NAMES = ["Ælfrǣd’s Žižkov Þegns", "Οἱ Ἱεροὶ Λόχοι", "Дружина Князя Ігоря", "Қазақ ҝөк", "Đội Nguyễn", "Rene\u0301e"]


def game(system, *others, **keys):
    return warband.load(
        {"system": system, "units": [{"name": "Band", "side": "town", **CROWDS[system], **keys}, *others]}, 1
    )


def poppler(tool, pdf, *options):
    return subprocess.run([tool, *options], input=pdf, capture_output=True, check=True).stdout


def text(pdf):
    """With each run of spaces as one."""
    return re.sub(" +", " ", poppler("pdftotext", pdf, "-layout", "-", "-").decode())


def words(pdf):
    """Each as its left, top, right and bottom in points, and its letters."""
    found = re.findall(
        r'xMin="(.+?)" yMin="(.+?)" xMax="(.+?)" yMax="(.+?)">(.*?)<',
        poppler("pdftotext", pdf, "-bbox", "-", "-").decode(),
    )
    return [(*map(float, word[:4]), word[4]) for word in found]


def test_a_d20_card_has_members_hits_morale_and_orders_as_they_stand():
    fight = game("d20")
    fight.do("damage", target="Band", amount=7, dice={"morale": [1]})
    printed = text(sheets(fight))
    assert re.search(r"Members HP AC .*\s+11 53 13 ", printed)
    assert "shaken" in printed.splitlines()[0]
    boxes = printed[printed.index("MEMBERS") : printed.index("spear AV")]
    assert "53" in boxes and not re.search(r"\b(5[4-9]|60)\b", boxes)
    assert "AV 9, 1d8" in printed
    assert re.search(r"Against AC 8 9 10 11 12 13 14 15 16 17 ", printed)
    assert re.search(r"10 or more 2 2 2 2 2 1 1 1 1 roll", printed)
    assert re.search(r"under 10 1 1 1 1 1 roll", printed)
    assert "■ shaken □ frightened" in printed
    assert "Charge" in printed and "Rally" in printed


def test_the_printed_morale_dcs_are_those_that_the_rules_use():
    captain = {"name": "Captain", "side": "town", "hp": 9, "command_value": 3}
    bands = re.findall(r"DC (\d+) \d+% lost: at (\d+) hp", text(sheets(game("d20", captain, leader="Captain"))))
    assert len(bands) == 3
    for dc, hp in bands:
        fight = game("d20", captain, leader="Captain")
        fight.do("damage", target="Band", amount=60 - int(hp) - 1, dice={"morale": [20]})
        rolls = fight.do("damage", target="Band", amount=1).to_dict()["rolls"]
        assert [(roll["purpose"], roll["dc"]) for roll in rolls] == [("morale", int(dc))]


def test_a_squad_without_the_command_rules_has_no_orders():
    fight = game("d20")
    fight.do("setup", rules=["squads"])
    assert "ORDERS" not in text(sheets(fight))


def test_b25_the_squad_sheet():
    leader = {"name": "Hild", "side": "town", "pc": True, "hp": 9, "scores": {"cha": 16}}
    fight = game("basic", leader, leader="Hild", names=["Osk", "Brin"], carried=3)
    fight.do("set", unit="Band", member_hp=[7, 2, 0, 7], arrows=13)
    printed = text(sheets(fight, ["Band"]))
    for part in (
        r"Leader: Hild",
        r"Level Members AC Attack Damage Movement Loyalty\s+1 3 12 \+1 1d6 30 ft 10",
        r"12 13 14 15 16",
        r"XP 0 of 6,000",
        r"Osk 7 6 5 4 3 2 1\s+Brin 2 1\s+A\s+B 7 6",
        r"AC 10 11 12 .*\s+To Hit 9 10 11 ",
        r"Attack DC 11 12 13 .*\s+To Defend 9 10 11 ",
        r"armour 2, bow 2, knife 1, quivers 2, rations 1",
        r"PORTAGE 3 of 6 slots",
        r"Quiver 13 12 11 Quiver 10 9",
    ):
        assert re.search(part, printed), part
    assert printed.count("\f") == 1


@pytest.mark.parametrize(
    ("system", "parts"),
    [
        ("basic", ["Leader", "Loyalty", "XP", "SAVES", "HIT POINTS", "To Hit", "To Defend", "AMMUNITION", "PORTAGE"]),
        ("d20", ["MEMBERS", "AV − AC", "DC 16", "ORDERS"]),
        ("pf2e", ["HIT POINTS", "ABILITIES", "SEGMENTS"]),
    ],
)
def test_a_blank_sheet_is_one_page_with_nobody_on_it(system, parts):
    printed = text(sheets(game(system), paper="letter", blank=True))
    assert [part for part in parts if part not in printed] == []
    assert "Band" not in printed and printed.count("\f") == 1


def test_a_troop_card_has_its_track_thresholds_and_abilities():
    fight = game("pf2e")
    fight.do("damage", target="Band", amount=30)
    printed = text(sheets(fight))
    assert re.search(r"3 segments 45 44 43", printed) and re.search(r"2 segments 24 23", printed)
    assert not re.search(r"\b(46|74)\b", printed)
    assert re.search(r"Thresholds 50, 25", printed)
    assert re.search(r"Volley .*DC 19", printed) and "2d8" in printed and "area 5" in printed


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_segments_are_two_inches_square_on_the_page(paper, tmp_path):
    poppler("pdftoppm", sheets(game("pf2e"), paper=paper), "-r", "200", "-gray", "-singlefile", "-", tmp_path / "page")
    page = Image.open(tmp_path / "page.pgm")
    for picture in (page, page.transpose(Image.Transpose.TRANSPOSE)):
        rows = [picture.crop((0, y, picture.width, y + 1)).tobytes() for y in range(picture.height)]
        # A cutting line is a run of 4-point dashes, 2 points apart.
        runs = [
            run
            for row in rows
            for run in re.findall(rb"(?:[\x00-\x7f]{9,18}[\x80-\xff]{1,7}){22,}[\x00-\x7f]{1,18}", row)
        ]
        assert len(runs) >= 8
        assert all(len(run) == pytest.approx(400, abs=7) for run in runs)


def test_individuals_get_compact_cards_and_a_group_shares_one():
    fight = game("d20", {**WOLF, "count": 3}, {"name": "Mira", "side": "town", "pc": True})
    fight.do("damage", target="Wolf 2", amount=10)
    printed = text(sheets(fight, ["wolf", "Mira"]))
    assert "Wolf × 3" in printed and "Mira" in printed and "Band" not in printed
    assert re.search(r"\n ?2 3 2 1\b", printed) and "+3, 1d6" in printed


@pytest.mark.parametrize("system", CROWDS)
@pytest.mark.parametrize("name", NAMES)
def test_names_print_in_their_own_letters(system, name):
    assert name.replace("e\u0301", "é") in text(sheets(game(system, name=name)))


def test_names_stay_text_and_a_missing_letter_is_marked():
    name = r"**a** {nb} <b>(x)\) __y__"
    assert name in text(sheets(game("d20", name=name)))
    assert "Ronin \ufffd\ufffd \ufffd" in text(sheets(game("d20", name="Ronin 浪人 🐺")))


def test_every_font_is_in_the_file():
    fonts = poppler("pdffonts", sheets(game("basic")), "-").decode().splitlines()[2:]
    assert fonts and all("DejaVu" in line and "yes yes yes" in line for line in fonts)


@pytest.mark.parametrize("system", CROWDS)
@pytest.mark.parametrize(("paper", "width", "height"), [("a4", 595, 842), ("Letter", 612, 792)])
def test_outsize_units_stay_inside_the_margins_and_lose_no_text(system, paper, width, height):
    notes = [
        {"name": f"Tale {number}", "text": f"{'Long ago and far away. ' * 30}End{number}."} for number in range(12)
    ]
    name = "The Most Honourable Company of Wandering Wardens " + "W" * 30
    giant = {**WOLF, "name": "M" * 80, "hp": 100_000, "notes": notes}
    pdf = sheets(game(system, giant, {**WOLF, "count": 150}, name=name, hp=900, notes=notes), paper=paper)
    assert f"{width}" in poppler("pdfinfo", pdf, "-").decode()
    placed = words(pdf)
    assert all(
        left >= 29 and right <= width - 29 and top >= 29 and foot <= height - 24 for left, top, right, foot, _ in placed
    )
    printed = [word[4] for word in placed]
    assert all(printed.count(f"End{number}.") == 2 for number in range(12))
    assert {*name.split()[:-1], "150"} <= set(printed)


def test_refusals_name_the_cause():
    with pytest.raises(warband.Refused, match=r"no unit called 'Bnad'.*Band"):
        sheets(game("d20"), ["Bnad"])
    with pytest.raises(warband.Refused, match="a4 or letter"):
        sheets(game("d20"), paper="legal")
    with pytest.raises(warband.Refused, match="no units to print"):
        sheets(warband.load({"system": "d20", "units": []}))


def test_the_command_writes_a_pdf_and_prints_no_warning(tmp_path):
    command = [sys.executable, "-m", "warband", "sheet", "bridge", "-o", tmp_path / "out.pdf", "--paper", "Letter"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert all(
        name in text((tmp_path / "out.pdf").read_bytes())
        for name in warband.load("bridge").to_dict()["units"]
        if not name[-1].isdigit()
    )
