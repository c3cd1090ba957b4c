"""The ways in which other books, modules and versions write the same facts."""

import json
import re
import textwrap

import pytest
from statblock_cast import FILES, facts, named, read, text_of, warned

import warband
from warband.files.statblocks import read_statblocks


def one(text):
    (reading,) = read_statblocks(text, "file")
    return reading


def blows(attacks):
    return [(attack["name"], attack["damage"], attack.get("count", 1)) for attack in attacks]


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("#AT 1 nip; D 1d4 + 5% chance of fever", [("nip", "1d4", 1)]),
        ("#AT 1 touch; D 1d4 + 1 point Strength loss", [("touch", "1d4", 1)]),
        ("#AT 1 nip; D 1d4 + 1d4/round", [("nip", "1d4", 1)]),
        ("#AT 1 tongue or 1 nip; D grab or 1d4+1", [("nip", "1d4+1", 1)]),
        ("#AT 1 nip or 1 breath; D 1d6 or 3d6", [("nip", "1d6", 1)]),
        ("#AT 2 paws/1 club + song; D 1d4/1d4/1d6", [("paws", "1d4", 2), ("club", "1d6", 1)]),
        ("#AT 2 paws/1 nip; D 1-3 × 2/1-6", [("paws", "1d3", 2), ("nip", "1d6", 1)]),
        ("#AT 1; D 3-12 (1d10+2)", [("attack", "1d10+2", 1)]),
        ("#AT 1 flail +1; DG 1d8+1", [("flail +1", "1d8+1", 1)]),
        ("Att 1 × nip (1d8) or 1 × ram (6d6 hull damage)", [("nip", "1d8", 1)]),
    ],
)
def test_bx_attacks(said, expected):
    unit = one(f"Imp: AC 7; HD 2; {said}; ML 8").unit
    assert blows(unit.get("full_attack", unit["attacks"])) == expected


@pytest.mark.parametrize(
    ("ac", "move", "speed"),
    [("7", "60'", 20), ("7", "(30')", 30), ("15", "60'", 60), ("15", "50' (10')", 50), ("15", "60' (20')", 20)],
)
def test_bx_movement(ac, move, speed):
    assert one(f"Imp: AC {ac}, HD 2, MV {move}, ML 8").unit["speed"] == speed


@pytest.mark.parametrize("lead", ["The den holds 3 imps (", "3 imps\n(", "imps (3): Init +1; "])
def test_bx_names(lead):
    assert one(f"{lead}AC 7; HD 2; ML 8").unit["name"] == "imps"


def test_bx_table_of_two_creatures():
    pup, dam = read_statblocks(
        "\tFen Pup\tFen Dam\nArmor Class:\t7\t5\nHit Dice:\t1\t4+1\nAttacks:\t1 bite\nDamage:\t1-4\t2-8\nMorale:\t6\t9",
        "file",
    )
    assert facts(pup.unit, "name ac level morale") == ["Fen Pup", 12, 1, 6]
    assert facts(dam.unit, "name ac level morale") == ["Fen Dam", 14, 4, 9]
    assert blows(dam.unit["attacks"]) == [("bite", "2d4", 1)]


def test_a_bx_line_with_no_armour_class_is_not_dropped_in_silence():
    imp = one("Imp: AC 7, HD 1, ML 6. Sly: Hides well.\nMould: AC always hit, HD 2, #AT 1, D 1-4, ML 12")
    assert warned(imp, "no Armour Class that can be read")
    assert named(imp.unit["notes"], "Sly")["text"] == "Hides well."


def test_srd_dragon_by_age():
    wyrmling, adult = (reading.unit for reading in read("tarn-dragon.md"))
    assert facts(wyrmling, "name size hp ac speed dr") == ["Wyrmling Tarn Dragon", "tiny", 22, 14, 30, None]
    assert facts(adult, "level hp ac bab dr immunities") == [14, 133, 22, 14, 5, ["cold"]]
    assert adult["saves"] == {"fort": 12, "ref": 9, "will": 8}
    assert [facts(attack, "bonus damage count reach") for attack in adult["full_attack"]] == [
        [18, "2d6+5", None, 10],
        [13, "1d8+2", 2, None],
        [13, "1d6+2", 2, None],
        [13, "1d8+7", None, None],
    ]


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("+6 melee (1d6+5, 2 paws)", ["paws", "1d6+5", 2, None]),
        ("Pike +3 melee (1d8+1 plus 1 fire/x3)", ["Pike", "1d8+1", None, "20/x3"]),
        ("Dirk +3 melee or ranged (1d4/19-20)", ["Dirk", "1d4", None, "19-20/x2"]),
    ],
)
def test_srd_attacks(said, expected):
    (attack,) = one(f"Imp\nHit Dice: 1d8 (4 hp)\nAC: 12\nBAB: +1\nFull Attack: {said}").unit["full_attack"]
    assert facts(attack, "name damage count critical") == expected


def test_srd_table_with_a_row_of_subtypes_and_a_short_row():
    _, hare = read_statblocks(
        "\tWerehare, Man\tWerehare, Hare\n\tMedium Humanoid\tSmall Humanoid\n\t(Shapechanger)\t(Shapechanger)\n"
        "Hit Dice:\t1d8 (4 hp)\t1d8 (5 hp)\nAC:\t11\t14\nBAB:\t+1\t+1\nSpecial Attacks:\tKick",
        "file",
    )
    assert facts(hare.unit, "name size ac") == ["Werehare, Hare", "small", 14]
    assert warned(hare, "lacks a cell")


def test_words_broken_at_a_lines_end():
    imp = one("Imp\nHit Dice: 1d8 (4 hp)\nAC: 12\nBAB: +1\nAttack: Long-\nbow +2 ranged (1d8/19-\n20)\nFeats: Run")
    assert facts(imp.unit["attacks"][0], "name range critical") == ["Longbow", 100, "19-20/x2"]


EEL = """Eel Knot Creature 4
Large Beast
Perception +9
AC 20; Fort +11, Ref +9, Will +7
HP 60; Immunities dazzled, fear effects
Speed 25 feet
Melee [one-action] jaws +12 (reach 10 feet), Damage 2d6+4 piercing
Spit Mud [two-actions] The eels all rear up and make a ranged attack on a 10-foot burst within 40 feet, dealing 3d6 \
bludgeoning damage (DC 18 basic Reflex save).
"""


@pytest.mark.parametrize("width", range(34, 70, 3))
def test_pathfinder_text_wrapped_at_any_width(width):
    wrapped = "\n".join(textwrap.fill(line, width) for line in EEL.split("\n"))
    assert one(wrapped) == one(EEL)


def test_pathfinder_text_that_lost_its_symbols_or_its_case_says_so():
    assert warned(one(re.sub(r"\[\S+\] ", "", EEL)), "action symbols were lost")
    shouted = one(EEL.upper())
    assert warned(shouted, "one letter case")
    assert shouted.unit["immunities"] == ["dazzled", "fear-effects"]


def test_a_second_pool_of_hit_points_keeps_its_weaknesses_to_itself():
    eels = one(EEL.replace("HP 60;", "HP (body) 60\nHP (head) 10; Weaknesses slashing 5;"))
    assert facts(eels.unit, "hp weaknesses") == [60, None]
    assert warned(eels, "several pools")


@pytest.mark.parametrize(
    ("effect", "warning"),
    [
        ("It deals 3d6 cold damage plus 1d6 vitality damage to undead in a 15-foot cone {}.", "more damage"),
        ("The eels strain, taking 5 fire damage. Those in a 15-foot cone take 3d6 cold damage {}.", "more damage"),
        ("It deals 3d6 cold damage in a 15-foot cone {}. They can't use Gush for 1d4 rounds.", "a limit"),
    ],
)
def test_pathfinder_damage_is_what_the_save_is_against(effect, warning):
    eels = one(f"{EEL}Gush [two-actions] {effect.format('(DC 18 basic Reflex save)')}")
    assert facts(named(eels.unit["abilities"], "Gush"), "damage type") == [{2: "3d6"}, "cold"]
    assert warned(eels, warning)
    assert named(eels.unit["notes"], "Gush")


@pytest.mark.parametrize("damage", ["@Damage[(@actor.level)d4[fire]]", "@Damage[1d4[fire]] per segment"])
def test_damage_that_varies_stays_text(damage):
    actor = json.loads(text_of("kiln-crew.json"))
    text = f"A 15-foot cone deals {damage} (@Check[will|dc:20|basic]), and 1d6 mental damage on a critical failure."
    flare = {"actionType": {"value": "action"}, "description": {"value": text}}
    poker = {"description": {"value": "@Localize[PF2E.PersistentDamage.Fire1d6.success]"}}
    actor["items"] = [
        {"type": "action", "name": "Flare", "system": flare},
        {"type": "melee", "name": "Poker", "system": poker},
    ]
    crew = one(json.dumps(actor)).unit
    assert "abilities" not in crew
    assert named(crew["notes"], "Flare")
    assert named(crew["notes"], "Poker")["text"] == "1d6 persistent fire damage"


def test_foundry_save_in_a_span_and_a_limit_in_a_field():
    actor = json.loads(text_of("kiln-crew.json"))
    text = (
        "<p>A 15-foot cone deals [[/r {3d8}[fire]]]{3d8 fire damage} "
        '(<span data-pf2-check="reflex" data-pf2-dc="19">basic Reflex</span> save).</p>'
    )
    flare = {"actionType": {"value": "action"}, "description": {"value": text}, "frequency": {"max": 1, "per": "day"}}
    actor["items"] = [{"type": "action", "name": "Flare", "system": flare}]
    crew = one(json.dumps(actor))
    assert facts(crew.unit["abilities"][0], "save dc shape damage") == ["ref", 19, "cone", {1: "3d8"}]
    assert warned(crew, "Flare has a requirement or a limit")


@pytest.mark.parametrize("file", FILES)
def test_every_import_fights_to_an_end(file):
    for reading in read(file):
        for extra in [{}] if reading.system == "pf2e" else [{}, {"squad": 6}]:
            units = [reading.unit | extra | {"name": side, "side": side} for side in ("Red", "Blue")]
            game = warband.load({"system": reading.system, "units": units}, seed=1)
            game.do("auto", whole=True)
            assert game.to_dict()["winner"] in ("Red", "Blue", "draw")
