"""The rules that a squad or a retainer can break by its make-up: B1, and its kit (B26 to B30)."""

from warband.core.units import FLED, NOBODY, WAITING
from warband.rules.basic.kits import KIT_RULES
from warband.rules.basic.numbers import charm_known, max_retainers
from warband.rules.basic.state import Combatant, Fight
from warband.rules.basic.tables import SMALLEST_SQUAD

Breach = tuple[str, str, str]  # the rule, the reason, and the key at fault


def followers(fight: Fight, leader: Combatant, squads: bool) -> list[Combatant]:
    """Its squads, or its ordinary retainers, that are still in its service."""
    led = [fight.combatant(unit.id) for unit in fight.units if unit.leader == leader.id and not unit.pc]
    return [unit for unit in led if unit.squad == squads and (unit.status <= WAITING or unit.status == FLED)]


def cap_known(leader: Combatant) -> bool:
    return charm_known(leader) or "max_retainers" in leader.spec


def following_breaches(fight: Fight, unit: Combatant) -> list[Breach]:
    """B1. A monster's chief may have any number of individuals."""
    if unit.leader == NOBODY or unit.pc:
        return []
    leader = fight.combatant(unit.leader)
    if not (unit.squad or leader.pc):
        return []
    found: list[Breach] = []
    retainers = followers(fight, leader, False)
    count = int(unit.members) if unit.squad else len(retainers)
    if cap_known(leader) and count > (most := max_retainers(fight.cx, leader)):
        reason = f"{unit.name}: {leader.name} can lead at most {most} retainers, not {count}."
        found.append(("B1", reason, "squad" if unit.squad else "leader"))
    squads = [one for one in followers(fight, leader, True) if one is not unit and not one.spec.get("force")]
    if squads:
        found.append(("B1", f"{unit.name}: {leader.name} already leads a squad, {squads[0].name}.", "leader"))
    elif unit.squad and leader.pc and any(not one.spec.get("force") for one in retainers):
        found.append(("B1", f"{unit.name}: {leader.name} has ordinary retainers, and so no squad.", "leader"))
    return found


def kit_breaches(fight: Fight, squad: Combatant) -> list[Breach]:
    loadout = squad.kit()
    kit, rule, has = loadout.kit, KIT_RULES[loadout.name], f"{squad.name}: the {loadout.name} kit has"
    found: list[Breach] = []
    least, most = kit["least_armor"], kit["most_armor"]
    if not least <= loadout.armor <= most:
        allowed = f"armour {least} to {most}" if most else "no armour"
        found.append((rule, f"{has} {allowed}, not {loadout.armor}.", "armor"))
    if loadout.weapon not in kit["weapons"]:
        found.append((rule, f"{has} no {loadout.weapon} weapon, only {' or '.join(kit['weapons'])}.", "weapon"))
    if loadout.shielded and not kit["shield"]:
        found.append((rule, f"{has} no shield.", "shield"))
    elif loadout.shielded and loadout.weapon in kit.get("two_hands", []):
        found.append((rule, f"{has} no shield with its {loadout.weapon} weapon, which takes both hands.", "shield"))
    if loadout.unused < 0:
        slots = fight.armoury.numbers["slots"]
        reason = f"{squad.name}: its kit fills {loadout.slots} slots, and a member has {slots}."
        found.append(("B30", reason, "quivers" if loadout.quivers else "armor"))
    if loadout.carried > (portage := loadout.portage(squad.members)):
        found.append(("B30", f"{squad.name} can carry {portage} slots of portage, not {loadout.carried}.", "carried"))
    if squad.arrows > loadout.most_arrows:
        reason = f"{squad.name}: its quivers hold {loadout.most_arrows} arrows, not {squad.arrows}."
        found.append(("B24", reason, "arrows"))
    return found


def breaches(fight: Fight, unit: Combatant) -> list[Breach]:
    found = following_breaches(fight, unit)
    if not unit.squad:
        return found
    if (rows := len(unit.member_hp)) < SMALLEST_SQUAD:
        found.append(("B1", f"{unit.name}: a squad has at least {SMALLEST_SQUAD} members, not {rows}.", "squad"))
    return found + kit_breaches(fight, unit)


def excuse(fight: Fight, unit: Combatant) -> None:
    """Before an edit: what the GM has allowed, or losses have brought about (B5), does not stand in its way."""
    unit.excused = [reason for _, reason, _ in breaches(fight, unit)]


def vet(fight: Fight, unit: Combatant) -> None:
    for rule, reason, key in breaches(fight, unit):
        if reason not in unit.excused:
            fight.cx.forbid(rule, reason, unit, key)
