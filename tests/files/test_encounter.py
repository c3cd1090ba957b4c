import json

import pytest
import yaml

import warband
from warband.files.encounter import read_upload

CLEAN = """\
name: Ambush
system: d20
map:
  terrain: |
    ......
    ..#...
    ......
units:
  - name: Reeve
    side: town
    hp: 20
    alignment: lawful good
    at: [0, 0]
    attacks: [{name: "iron mace", bonus: -1, damage: 1d8+1}]
  - name: Wolf
    side: wild
    hp: 9
    at: [5, 2]
  - {name: Dog, side: town, hp: 4, at: [1, 0]}
"""


@pytest.fixture
def load(tmp_path):
    def load(text, name="fight.yaml"):
        path = tmp_path / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return warband.load(path).to_dict()

    return load


def fault(load, text):
    with pytest.raises(warband.InvalidFile) as caught:
        load(text)
    return str(caught.value)


ORDINARY = {
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "a byte-order mark": "\ufeff" + CLEAN,
    "other letter case": CLEAN.replace("hp:", "HP:").replace("d20", "D20").replace("lawful good", "Lawful Good"),
    "a side in capitals": CLEAN.replace("Dog, side: town", "Dog, side: Town"),
    "curly quotes": CLEAN.replace('"iron mace"', "“iron mace”"),
    "non-breaking spaces": CLEAN.replace(": ", ":\u00a0"),
    "blank lines": CLEAN.replace("\n", "\n\n"),
    "dice with spaces": CLEAN.replace("1d8+1", "1D8 + 1"),
    "a bare die": CLEAN.replace("1d8+1", "d8+1"),
    "a typographic minus": CLEAN.replace("-1", "−1"),
    "a null key": CLEAN.replace("    hp: 9\n", "    hp: 9\n    ac:\n"),
    "a fence from a chat": f"```yaml\n{CLEAN}```\n",
    "JSON with a comment": "// for Friday\n" + json.dumps(yaml.safe_load(CLEAN), indent="\t"),
}


@pytest.mark.parametrize("how", ORDINARY)
def test_an_ordinary_file_reads_as_a_clean_one(load, how):
    assert load(ORDINARY[how]) == load(CLEAN)


@pytest.mark.parametrize("name", ["No", "007", "1e3", "true", "12:30", "Ærø 🐺"])
def test_a_name_stays_as_typed(load, name):
    assert name in load(CLEAN.replace("Wolf", name))["units"]


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("    hp: 9", "    hpp: 9", 17, "Did you mean 'hp'"),
        ("1d8+1", "1d8++", 14, "Write it like 1d8+1"),
        ("    hp: 9", "    hp: 9\n    leader: Reve", 18, "Did you mean 'Reeve'"),
        ("[5, 2]", "[0, 0]", 18, "Reeve"),
        ("[5, 2]", "[2, 1]", 18, "wall"),
        ("[5, 2]", "[9, 9]", 18, "map"),
        ("    hp: 9", "    hp: 9\n    hp: 10", 18, "given twice"),
        ("    hp: 9", "    hp: 9\n    HP: 10", 17, "given twice"),
        ("    hp: 9", "    hp: lots", 17, "whole number"),
        ("    hp: 9", "\thp: 9", 17, "not tabs"),
        ("Wolf", "Reeve", 15, "Two units"),
        ("..#...", "..?...", 6, "'?'"),
        ("..#...", "..#..", 6, "5 squares long"),
        ("system: d20", "system: d21", 2, "Did you mean 'd20'"),
        ("name: Ambush", "The ambush\nname: Ambush", 2, "needs a # in front"),
    ],
)
def test_a_mistake_gets_file_line_and_cause(load, old, new, line, cause):
    message = fault(load, CLEAN.replace(old, new))
    assert f"fight.yaml, line {line}: " in message
    assert cause in message


def test_text_that_is_not_utf8_says_so(load):
    assert "line 15: this is not UTF-8" in fault(load, CLEAN.replace("Wolf", "Löwe").encode("cp1252"))
    assert "UTF-8" in fault(load, CLEAN.encode("utf-16"))


ALIASES = "".join(f"  a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(20))
PAST_A_LIMIT = {
    "2,000 units": "units:\n" + "".join(f"- {{name: u{n}, hp: 1}}\n" for n in range(2001)),
    "at most 2,000 units": "units: [{name: a, hp: 1, count: 2000}, {name: b, hp: 1}]",
    "holds at most 2,000": "rules: []\nunits:\n" + "".join(f"- {{name: u{n}, hp: 1, squad: 500}}\n" for n in range(5)),
    "300 squares": "map: {size: [301, 2]}",
    "1,000 dice": "units: [{name: a, hp: 1, attacks: [{damage: 600d6+401d4}]}]",
    "20 MB": "#" * 20_000_000,
    "30 deep": "units: " + "[" * 40 + "]" * 40,
    "aliases repeat": "templates:\n  a0: &a0 [x]\n" + ALIASES,
}


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_what_is_past_a_limit_is_refused(load, limit):
    assert limit in fault(load, "system: d20\n" + PAST_A_LIMIT[limit])


def test_what_is_at_the_limits_is_read(load):
    army = "{name: a, hp: 1, count: 2000, at: [0, 0], attacks: [{damage: 1000d6}]}"
    assert len(load(f"system: d20\nmap: {{size: [300, 300]}}\nunits: [{army}]")["units"]) == 2000


def test_from_takes_a_bundled_unit_and_own_keys_override_it(load):
    facts = load("system: d20\nunits: [{from: archer, name: Wat, hp: 9, saves: {will: 4}}]")["units"]["Wat"]
    assert (facts["hp"], facts["ac"], facts["saves"]) == (9, 13, {"fort": 2, "ref": 1, "will": 4})


def test_from_reads_a_file_beside_the_encounter_but_never_for_an_upload(load, tmp_path):
    (tmp_path / "rats.txt").write_text("Dock Rat: AC 7 [12], HD 1 (4hp), Att 1 × bite (1d3), THAC0 19 [0], ML 8")
    assert load("system: basic\nunits: [{from: rats.txt}]")["units"]["Dock Rat"]["ac"] == 12
    with pytest.raises(warband.InvalidFile, match="An upload cannot read files"):
        read_upload(json.dumps({"system": "basic", "units": [{"from": str(tmp_path / "rats.txt")}]}), "upload")


def test_anchors_and_merges(load):
    text = "system: d20\ntemplates: {orc: &orc {hp: 5, ac: 13}}\nunits: [{<<: *orc, name: Chief, HP: 12}]"
    facts = load(text)["units"]["Chief"]
    assert (facts["hp"], facts["ac"]) == (12, 13)
