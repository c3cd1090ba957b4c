"""A B/X unit's facts, and its card, which for a squad is its sheet (B25)."""

from functools import partial
from typing import Any

from warband.core.checks import PASS, Check
from warband.core.facts import weapon_facts
from warband.core.scribe import written
from warband.core.system import Card, Line, summed
from warband.core.units import NOBODY, REMOVED
from warband.rules.basic import advancing, numbers
from warband.rules.basic.archery import has_shots, reloading
from warband.rules.basic.arms import RANGE_BANDS, Arm
from warband.rules.basic.attacks import ATTACK, ATTACK_DC, DEFEND
from warband.rules.basic.loyalty import MOST_PASSES
from warband.rules.basic.members import loadout_text, member_names
from warband.rules.basic.state import UNSET, Combatant, Fight
from warband.rules.basic.tables import PIVOT, SAVE_NAMES, SMALLEST_SQUAD
from warband.rules.basic.vetting import cap_known, followers

ARMOUR_CLASSES = range(10, 23)
ATTACK_DCS = range(11, 24)


def in_hand(unit: Combatant) -> Arm | None:
    """Archers with no bows or no arrows are down to their knives."""
    if unit.archer and not has_shots(unit):
        return unit.melee or unit.ranged
    return unit.arms[0] if unit.arms else None


def damage_text(fight: Fight, unit: Combatant, arm: Arm) -> str:
    more = fight.cx.effects(unit, "damage")
    rolls = [
        (blow.count, blow.damage.with_flat(blow.damage.flat + more) if more else blow.damage) for blow in arm.blows
    ]
    return ", ".join(f"{count} × {dice}" if count > 1 else str(dice) for count, dice in rolls)


def saves(fight: Fight, unit: Combatant) -> dict[str, int]:
    return {save: unit.saves[save] - numbers.save_bonus(fight.cx, unit, save) for save in SAVE_NAMES}


def facts(fight: Fight, unit: Combatant) -> dict[str, Any]:
    cx = fight.cx
    ac, to_hit = numbers.armour_class(fight, unit), numbers.attack_bonus(cx, unit, unit.to_hit)
    singles = [arm.blows[0] for arm in unit.arms if len(arm.blows) == 1]
    told: dict[str, Any] = {
        "ac": ac,
        "dac": PIVOT - ac,
        "to_hit": to_hit,
        "thac0": PIVOT - to_hit,
        "speed": numbers.speed(cx, unit),
        "saves": saves(fight, unit),
        "attacks": [weapon_facts(blow, numbers.attack_bonus(cx, unit, blow.bonus)) for blow in singles],
        "morale": None if unit.morale == UNSET else numbers.morale(cx, unit),
        "fearless": unit.fearless,
        "max_retainers": numbers.max_retainers(cx, unit) if cap_known(unit) else None,
        "retainers": len(followers(fight, unit, False)),
        "recruited": unit.recruited,
        "coin": unit.spec.get("coin"),
    }
    if "full_attack" in unit.spec:
        told["full_attack"] = [
            weapon_facts(one, numbers.attack_bonus(cx, unit, one.bonus)) for one in unit.arms[0].blows
        ]
    if unit.name_only:
        told |= {"dac": None} if "ac" not in unit.spec else {}
        told |= {"to_hit": None, "thac0": None} if not unit.arms and "to_hit" not in unit.spec else {}
    return told | squad_facts(fight, unit) if unit.squad else told


def squad_facts(fight: Fight, squad: Combatant) -> dict[str, Any]:
    loadout, arm = squad.kit(), in_hand(squad)
    assert arm is not None
    marks = {"retreating": squad.routed, "under-strength": 0 < squad.members < SMALLEST_SQUAD}
    conditions = {effect.name: effect.value for effect in squad.effects}
    return {
        "conditions": conditions | {name: 1 for name, marked in marks.items() if marked},
        "members": squad.members,
        "member_hp": list(squad.member_hp),
        "member_max_hp": squad.each_hp,
        "names": member_names(squad),
        "loyalty": numbers.loyalty(fight, squad) if numbers.loyalty_known(fight, squad) else None,
        "loyalty_passes": squad.passes,
        "mistreated": squad.spec.get("mistreated", False),
        "damage": damage_text(fight, squad, arm),
        "kit": loadout.name,
        "armor": loadout.armor,
        "shield": loadout.shielded,
        "weapon": loadout.weapon,
        "quiet": loadout.kit["quiet"],
        "slots": loadout.slots,
        "portage": loadout.portage(squad.members),
        "carried": loadout.carried,
        "quivers": loadout.quivers,
        "arrows": squad.arrows,
        "bows_dropped": squad.dropped,
        "xp": advancing.xp_of(squad),
        "xp_next": advancing.xp_next(squad),
        "coin": squad.spec.get("coin", 0),
    }


def ac_text(fight: Fight, ac: int) -> str:
    return f"{PIVOT - ac} [{ac}]" if fight.descending else str(ac)


def to_hit_text(fight: Fight, bonus: int) -> str:
    return f"{PIVOT - bonus} [{bonus:+d}]" if fight.descending else f"{bonus:+d}"


def ac_line(fight: Fight, unit: Combatant) -> Line:
    _, value, parts = summed(fight, "", lambda: numbers.armour_class(fight, unit))
    return "AC", ac_text(fight, int(value)), parts


def arm_line(fight: Fight, unit: Combatant, arm: Arm) -> Line:
    _, value, parts = summed(fight, "", lambda: numbers.attack_bonus(fight.cx, unit, arm.blows[0].bonus))
    bands = "/".join(str(arm.range * band) for band in range(1, RANGE_BANDS + 1))
    notes = [f"{'THAC0 ' * fight.descending}{to_hit_text(fight, int(value))}", damage_text(fight, unit, arm)]
    notes += [f"range {bands} ft"] if arm.range else []
    notes += [f"{arm.ranks} ranks"] if unit.squad and arm.ranks > 1 else []
    notes += ["reloading" if reloading(fight, unit, arm) else "every other round"] if arm.reloads else []
    notes += ["dropped"] if unit.dropped and arm.range else []
    return arm.name, ", ".join(notes), parts


def save_lines(fight: Fight, unit: Combatant) -> list[Line]:
    known = unit.spec.get("saves", {}) if unit.name_only else SAVE_NAMES
    text = ", ".join(f"{save} {number}" for save, number in saves(fight, unit).items() if save in known)
    return [("Saves", text, "")] if known else []


def turn_left(fight: Fight, unit: Combatant) -> str:
    if not fight.acting(unit):
        return ""
    if unit.moved:
        return "Nothing left" if unit.acted else "One action"
    return "A move" if unit.acted else "A move and one action"


def card(fight: Fight, unit: Combatant) -> Card:
    shown = Card(turn=turn_left(fight, unit))
    if unit.squad:
        squad_card(fight, unit, shown)
    else:
        shown.lines = character_lines(fight, unit)
    if not fight.mapped:
        shown.switches["engaged"] = fight.in_melee(unit)
    return shown


def character_lines(fight: Fight, unit: Combatant) -> list[Line]:
    cx, lines = fight.cx, []
    if not unit.name_only or "ac" in unit.spec:
        lines.append(ac_line(fight, unit))
    if not unit.name_only or "speed" in unit.spec:
        lines.append(summed(fight, "Speed", partial(numbers.speed, cx, unit)))
    lines += [arm_line(fight, unit, arm) for arm in unit.arms] + save_lines(fight, unit)
    if unit.morale != UNSET and not unit.fearless:
        lines.append(summed(fight, "Morale", partial(numbers.morale, cx, unit)))
    serving = len(followers(fight, unit, False)) + sum(squad.members for squad in followers(fight, unit, True))
    if (serving or "cha" in unit.spec.get("scores", {})) and unit.pc and cap_known(unit):
        lines.append(("Retainers", f"{serving} of {numbers.max_retainers(cx, unit)}", ""))
    if "coin" in unit.spec:
        lines.append(("Coin", f"{unit.spec['coin']:,}", ""))
    return lines


def least_face(check: Check, bonus: int, dc: int) -> str:
    return str(next(face for face in range(1, 21) if check.grade(face, bonus, dc) >= PASS))


def to_hit_line(fight: Fight, bonus: int) -> tuple[str, list[str], list[str]]:
    heads = [str(PIVOT - ac if fight.descending else ac) for ac in ARMOUR_CLASSES]
    return "To Hit, by AC", heads, [least_face(ATTACK, bonus, ac) for ac in ARMOUR_CLASSES]


def to_defend_line(fight: Fight, ac: int) -> tuple[str, list[str], list[str]]:
    """B19. A table that plays with THAC0 looks the attacker up by that."""
    heads = [str(PIVOT + ATTACK_DC - dc if fight.descending else dc) for dc in ATTACK_DCS]
    title = f"To Defend, by {'THAC0' if fight.descending else 'Attack DC'}"
    return title, heads, [least_face(DEFEND, ac - 10, dc) for dc in ATTACK_DCS]


def loyalty_line(fight: Fight, squad: Combatant) -> Line:
    if not numbers.loyalty_known(fight, squad):
        return "Loyalty", "from its leader's Cha", ""
    label, value, parts = summed(fight, "Loyalty", partial(numbers.loyalty, fight, squad))
    notes = [value, *["mistreated"] * squad.spec.get("mistreated", False), *["fearless"] * squad.fearless]
    if squad.passes:
        notes.append("no more checks today" if squad.passes >= MOST_PASSES else "one pass today")
    return label, ", ".join(notes), parts


def squad_card(fight: Fight, squad: Combatant, shown: Card) -> None:
    cx, loadout, told = fight.cx, squad.kit(), facts(fight, squad)
    leader = None if squad.leader == NOBODY else fight.units[squad.leader]
    led = "none" if leader is None or leader.status == REMOVED else leader.name
    _, pace, pace_parts = summed(fight, "", partial(numbers.speed, cx, squad))
    filling = written([(name, slots) for name, slots in loadout.filling if slots])
    spare = f"{max(0, loadout.unused)} empty slots × {squad.members} members"
    shown.lines = [
        ac_line(fight, squad),
        loyalty_line(fight, squad),
        ("Damage", told["damage"], ""),
        *(arm_line(fight, squad, arm) for arm in squad.arms),
        ("Movement", f"{pace} ft, {'quiet' if told['quiet'] else 'loud'}", pace_parts),
        *save_lines(fight, squad),
        ("Leader", led, ""),
        ("Level", str(squad.level), ""),
        ("XP", f"{told['xp']:,} of {told['xp_next']:,}" if squad.level else "0; any award brings level 1", ""),
        ("Loadout", f"{loadout_text(squad)}; {loadout.slots} slots", filling),
        *([("Ammunition", f"{squad.arrows} of {loadout.most_arrows} arrows", "")] if loadout.shoots else []),
        ("Portage", f"{loadout.carried} of {told['portage']} slots", spare),
        *([("Coin", f"{told['coin']:,}", "")] if told["coin"] else []),
    ]
    if squad.dropped:
        shown.switches["bows_dropped"] = True
    shown.pips = squad.members, len(squad.member_hp)
    shown.grid = [(name, hp, squad.each_hp) for name, hp in zip(told["names"], told["member_hp"], strict=True)]
    shown.tables = [to_hit_line(fight, told["to_hit"]), to_defend_line(fight, told["ac"])]
