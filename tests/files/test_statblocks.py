import json

import pytest
from statblock_cast import FILES, facts, named, read, text_of, warned

from warband.core.errors import InvalidFile
from warband.files.statblocks import read_statblocks
from warband.files.statblocks.basic_tables import attack_bonus


def test_foundry_actor():
    (crew,) = read("kiln-crew.json")
    assert crew.system == "pf2e"
    assert facts(crew.unit, "level ac hp speed perception thresholds") == [6, 23, 99, 20, 13, [66, 33]]
    assert facts(crew.unit, "troop fearless weaknesses") == [True, True, {"area": 6, "cold-iron": 4}]
    assert crew.unit["attacks"] == [
        {"name": "Poker", "bonus": 15, "damage": "2d6+4 piercing + 1d6 fire", "range": 20, "fatal": "d10"}
    ]
    assert warned(crew, "without its exceptions")
    assert named(crew.unit["notes"], "Spells")["text"] == "Spark"


def test_foundry_damage_counts_no_second_choice_persistent_part_or_harm_to_itself():
    (crew,) = read("kiln-crew.json")
    tongs, bricks, aimed = crew.unit["abilities"]
    assert tongs["damage"] == {1: "1d8 piercing", 2: "2d8+4 piercing + 1d6 fire", 3: "3d8+4 piercing"}
    assert warned(crew, "Tongs rolls more damage than its text says")
    assert facts(bricks, "save dc shape size range damage") == ["fort", 20, "burst", 10, 50, {2: "3d6+1"}]
    assert facts(aimed, "shape range") == ["single", 60]
    assert named(crew.unit["notes"], "Hot Bricks")["text"].endswith("Those who fail are Dazzled.")


def test_foundry_before_version_10_and_a_pack_of_one_actor_a_line():
    old = json.dumps(json.loads(text_of("kiln-crew.json"))).replace('"system"', '"data"')
    assert read_statblocks(f"{old}\n{old}\n", "pack.db") == read("kiln-crew.json") * 2


def test_pf2etools_creature_and_a_bad_neighbour():
    (cutters,) = read("reed-cutters.json")
    assert facts(cutters.unit, "hp speed thresholds weaknesses") == [45, 20, None, {"area": 4}]
    assert facts(cutters.unit["attacks"][0], "bonus damage range deadly agile") == [10, "1d4+3", 40, "d6", True]
    assert facts(cutters.unit["abilities"][0], "name size damage") == ["Sickles", 5, {1: "1d6", 2: "2d6+2"}]
    for words in ("90 and 45 are impossible", "no land speed", "has no amount", "creature 2: Reed Cutter Elders"):
        assert warned(cutters, words)


def test_pathfinder_text_from_a_pdf():
    mob, warden = (reading.unit for reading in read("lamplighters.txt"))
    assert facts(mob, "name level ac hp thresholds") == ["Lamplighter Mob", 4, 20, 63, [42, 21]]
    assert facts(mob, "weaknesses ignores") == [{"area": 5, "cold-iron": 3, "splash": 2}, ["crowd", "narrow"]]
    poles, lanterns = mob["abilities"]
    assert facts(poles, "shape size enemies_only once_per_round") == ["emanation", 10, True, True]
    assert poles["damage"][2] == "2d6+3 bludgeoning + 1d4 fire"
    assert poles["damage"][3] == "2d6+6 bludgeoning + 1d4 fire"
    assert facts(lanterns, "size small_size range dc enemies_only") == [15, 10, 40, 17, None]
    assert {"Spill Oil", "Smoke Screen"} <= {note["name"] for note in mob["notes"]}
    assert facts(warden, "name level size troop") == ["Wick Warden", -1, "small", None]
    assert [facts(strike, "bonus reach range") for strike in warden["attacks"]] == [[6, 10, None], [7, None, 20]]
    assert warden["abilities"] == [{"name": "Scurry", "actions": 1, "steps": 2}]


def test_pathfinder_text_run_together():
    (oxen,) = read("ox-drive.txt")
    assert facts(oxen.unit, "name hp troop level") == ["Runaway Ox Drive", 105, True, None]
    assert [facts(ability, "name shape damage") for ability in oxen.unit["abilities"]] == [
        ["Horns, Hooves, and Heft", "emanation", {1: "1d8+2", 2: "2d8+7"}],
        ["Bellow", "cone", {2: "3d6"}],
        ["Trample", "emanation", {3: "2d6+4"}],
    ]
    for words in ("no level", "no thresholds", "Trample has no area", "Bellow has a requirement or a limit"):
        assert warned(oxen, words)


def test_srd_table_of_two_creatures():
    strider, elder = (reading.unit for reading in read("bog-strider.md"))
    assert facts(strider, "name size hp ac speed initiative bab") == ["Bog Strider", "medium", 13, 15, 20, -1, 2]
    assert strider["saves"] == {"fort": 2, "ref": -1, "will": 3}
    assert strider["skills"] == {"hide": 1, "knowledge (nature)": 2, "move silently": 3}
    assert strider["feats"] == ["Alertness", "Weapon Focus (claw, bite)"]
    assert [facts(attack, "bonus damage critical reach range") for attack in strider["attacks"]] == [
        [4, "1d8+3", "20/x3", 10, None],
        [1, "1d6+2", "20/x3", None, 70],
    ]
    assert [facts(attack, "name count") for attack in strider["full_attack"]] == [["claws", 2], ["bite", None]]
    assert facts(elder, "level type dr fearless immunities") == [8, "undead", 5, True, ["cold", "poison", "sleep"]]
    assert [attack["damage"] for attack in elder["attacks"]] == ["1d8+6", "0"]
    assert [attack["bonus"] for attack in elder["full_attack"]] == [11, 6]
    assert "DC 12" in named(strider["notes"], "Mire")["text"]
    assert "DC 16" in named(elder["notes"], "Mire")["text"]


TOLL_KEEPER = [
    ("Size/Type", "Small Fey"),
    ("Hit Dice", "½ d6+1 (3 hp)"),
    ("Initiative", "+2"),
    ("Speed", "20 ft."),
    ("Armor Class", "13 (+1 size, +2 Dex), touch 13, flat-footed 11"),
    ("Base Attack/Grapple", "+0/–5"),
    ("Attack", "Cudgel –1 melee (1d4–1)"),
    ("Saves", "Fort +1, Ref +4, Will +2"),
]


@pytest.mark.parametrize(
    ("title", "row"),
    [
        ("Toll Keeper\n", "{}:\t{}\n"),
        ("Toll Keeper\n", "{}\n{}\n"),
        ("Toll Keeper ", "{}: {} "),
        ("## Toll Keeper\n", "| **{}:** | {} |\n"),
        ("<h1>Toll Keeper</h1><table>", "<tr>\n <th><a href='#'>{}</a>:</th>\n <td>{}</td>\n</tr>"),
    ],
)
def test_srd_layouts(title, row):
    (keeper,) = read_statblocks(title + "".join(row.format(*cells) for cells in TOLL_KEEPER), "keeper")
    assert facts(keeper.unit, "name size level hp ac") == ["Toll Keeper", "small", 1, 3, 13]
    assert keeper.unit["attacks"] == [{"name": "Cudgel", "bonus": -1, "damage": "1d4-1"}]
    assert keeper.warnings == []


def test_an_adventures_paragraph_is_not_taken_for_a_bx_line():
    (cook,) = read_statblocks(
        "Camp Cook: CR 1; Medium humanoid; HD 2d8; hp 11; Init +1; Spd 30 ft.; AC 12; Base Atk +1; "
        "Atk +2 melee (1d6+1/19–20, cleaver); SV Fort +3, Ref +1, Will +0; Str 12, Dex 12, Con 10.",
        "cook",
    )
    assert [cook.system, *facts(cook.unit, "name hp ac")] == ["d20", "Camp Cook", 11, 12]
    assert cook.unit["attacks"] == [{"name": "cleaver", "bonus": 2, "damage": "1d6+1", "critical": "19-20/x2"}]


def test_ose_page():
    lantern, crypt = read("moths.md")
    assert facts(lantern.unit, "name ac hp level to_hit speed morale") == ["Lantern Moth", 13, 10, 2, 2, 10, 7]
    assert [facts(attack, "damage count") for attack in lantern.unit["full_attack"]] == [["1d3", 2], ["1d6+1", None]]
    assert named(lantern.unit["notes"], "Dust")["text"] == "Save versus poison or be blind for a turn."
    assert facts(crypt.unit, "name ac hp level to_hit speed") == ["Crypt Moth", 20, 18, 4, 3, 60]
    assert warned(crypt, "Hit Dice vary")


def test_old_module_lines():
    imps, cat, ghost = read("mill-key.txt")
    assert facts(imps.unit, "name ac hp to_hit speed") == ["flour imps", 12, 3, 0, 20]
    assert imps.unit["attacks"][0]["damage"] == "1d6+1"
    assert list(imps.unit["saves"].values()) == [14, 15, 16, 17, 18]
    assert facts(cat.unit, "name to_hit morale") == ["mill cat", 3, 9]
    assert [facts(attack, "damage count") for attack in cat.unit["full_attack"]] == [["1d3", 2], ["2d4", None]]
    assert facts(ghost.unit, "ac hp to_hit speed") == [17, 36, 7, 40]
    assert list(ghost.unit["saves"].values()) == [11, 12, 11, 14, 12]
    for words in ("read as descending", "average for its Hit Dice", "no THAC0", "by weapon", "40 feet a round"):
        assert warned(ghost, words)


def test_a_modules_character_has_a_class_in_place_of_hit_dice():
    (abbot,) = read_statblocks("Abbot (AC 2; C5; hp 19; MV 60' (20'); #AT 1 mace; D 2-7; ML 9)", "abbot")
    assert facts(abbot.unit, "ac level hp to_hit") == [17, 5, 19, 2]
    assert list(abbot.unit["saves"].values()) == [9, 10, 12, 14, 12]


def test_attack_bonus_by_hit_dice():
    dice = [(0, 0), (1, -1), (1, 1), (7, 0), (9, 0), (9, 2), (16, 0), (30, 0)]
    assert [attack_bonus(*pair) for pair in dice] == [0, 0, 1, 6, 7, 8, 11, 14]


AS_SAVED = {
    "Windows line ends": lambda text: text.replace("\n", "\r\n"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "code fence": lambda text: f"```\n{text}```\n",
}
AS_TYPED = {
    "title": lambda text: "Monsters for Friday\n\n" + text,
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0"),
    "curly quotes": lambda text: text.replace("'", "’"),
    "indented": lambda text: text.replace("\n", "\n  "),
    "colour codes": lambda text: text.replace("AC", "\x1b[1mAC\x1b[0m"),
}


@pytest.mark.parametrize("file", FILES)
def test_files_as_people_save_them(file):
    changes = AS_SAVED if file.endswith(".json") else AS_SAVED | AS_TYPED
    for how, change in changes.items():
        assert read_statblocks(change(text_of(file)), file) == read(file), how


@pytest.mark.parametrize("file", ["bog-strider.md", "moths.md", "mill-key.txt", "lamplighters.txt"])
@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_letter_case(file, case):
    def numbers(readings):
        return [facts(reading.unit, "ac hp speed level saves") for reading in readings]

    assert numbers(read_statblocks(case(text_of(file)), file)) == numbers(read(file))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no stat block found"),
        ("Eggs, milk and a new AC adapter.", "no stat block found"),
        ('{"name": "Sword", "type": "weapon"}', "no stat block found"),
        ("Imp\nPerception +1\nAC 16, touch 13, flat-footed 14\nhp 6\nFort +3, Ref +2, Will -1", "no stat block found"),
        ("Imp\nArmor Class 15\nHit Points 7 (2d6)\nSaving Throws Dex +4\nChallenge 1", "of another game"),
        ('{"name": "Imp",\n"type" "npc"}', "line 2: this is not valid JSON"),
        ('{"name": "Imp", "name": "Elf"}', "'name' is given twice"),
        ('My imp\n{"name": "Imp"}', "line 2: JSON starts here"),
        ('{"name": "Mira", "type": "character", "system": {"attributes": {"hp": 1}}}', "Mira is not a Pathfinder"),
        ("Hit Dice: 1d8 (4 hp) 2d8 (9 hp)\nArmor Class: 11 12\nSaves: Fort +1 Fort +2", "columns have run together"),
        ("Imp: AC 7, HD 1, Att 1 × bite (5000d6)", "more than 1,000 dice"),
        pytest.param("[" * 1_000_000, "nested too deeply", id="deep"),
        pytest.param("AC 1 " * 4_000_000, "longer than 500,000 characters", id="20 MB"),
        pytest.param("Imp: AC 7, HD 1, ML 6\n" * 2001, "more than 2,000 creatures", id="many"),
    ],
)
def test_refusals_name_the_file_and_the_cause(text, cause):
    with pytest.raises(InvalidFile, match=rf"^imp\.txt.*{cause}"):
        read_statblocks(text, "imp.txt")
