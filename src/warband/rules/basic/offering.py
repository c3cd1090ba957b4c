"""What a B/X unit might do now, in a fight and between fights, for the table to draw."""

from warband.core.gm import require_peace
from warband.core.measure import box_gap
from warband.core.paths import WALK
from warband.core.placing import open_squares
from warband.core.system import Offer, aimed, objection
from warband.core.units import ACTIVE, FLED, Unit
from warband.rules.basic import attacks, movement, raising
from warband.rules.basic.actions import permit_action
from warband.rules.basic.arms import Arm
from warband.rules.basic.formation import abreast
from warband.rules.basic.members import member_names
from warband.rules.basic.state import Combatant, Fight
from warband.rules.basic.unit_steps import permit_charge
from warband.rules.basic.vetting import followers

WAYS = {"move": movement.STRIDE, "run": movement.DASH, "disengage": movement.WITHDRAW, "step": movement.STEP}


def offers(fight: Fight, unit: Combatant) -> list[Offer]:
    enemies = [fight.combatant(one.id) for one in fight.units if unit.opposes(one)]
    enemies.sort(key=lambda one: box_gap(unit, one))
    who = {"unit": unit.name}
    found = [blow(fight, unit, arm, enemies) for arm in unit.arms]
    if fight.mapped and unit.melee is not None:
        charge = Offer("Move up and attack", "charge", who, ask=("modifier",))
        found.append(aimed(charge, enemies, lambda target: objection(permit_charge, fight, unit, target)))
    labels = {"move": "Move", "run": "Run", "disengage": "Withdraw"} if fight.mapped else {"move": "Move away"}
    for step, label in labels.items():
        why_not = objection(movement.permit_way, fight, unit, WAYS[step])
        found.append(Offer(label, step, who, "to" if fight.mapped else "", why_not))
    if not fight.mapped:
        why_not = objection(movement.permit_way, fight, unit, movement.STRIDE)
        found.append(Offer("Flee the field", "move", {**who, "away": True}, why_not=why_not))
    why_not = objection(permit_action, fight, unit)
    found.append(Offer("Spell or other action", "spend", who, why_not=why_not, ask=("what",)))
    return sorted(found, key=lambda offer: bool(offer.why_not))


def blow(fight: Fight, unit: Combatant, arm: Arm, enemies: list[Combatant]) -> Offer:
    def why_not(target: Unit) -> str:
        return objection(attacks.permit_attack, fight, unit, target, arm)

    label = f"{'Shoot' if arm.range else 'Attack'}: {arm.name}".removesuffix(": attack").removesuffix(": Melee")
    ask = ("frontage", "assign") if unit.squad else ("count",) if unit.group else ()
    if unit.squad and not fight.mapped:
        label += f" × {abreast(unit, arm, unit.frontage)}"
    offer = Offer(label, "attack", {"unit": unit.name, "using": arm.name}, ask=(*ask, "cover", "modifier"))
    return aimed(offer, enemies, why_not)


def destinations(fight: Fight, unit: Combatant, step: str) -> list[list[int]]:
    return open_squares(fight, unit, movement.budget(fight, unit, WAYS.get(step, movement.STRIDE)), WALK)


def camp_offers(fight: Fight, unit: Combatant) -> list[Offer]:
    if unit.status not in (ACTIVE, FLED):
        return []
    who, busy = {"unit": unit.name}, objection(require_peace, fight, unit)
    rest = Offer("Rest", "rest", who, why_not=busy)
    if not unit.squad:
        tired = [rest] if unit.hp < unit.max_hp or unit.status == FLED else []
        return (leader_offers(fight, unit) if unit.pc or followers(fight, unit, True) else []) + tired
    found = [
        Offer("XP, treasure and wages", "payday", who, ask=("xp", "treasure", *["wage"] * (not fight.armoury.wage))),
        Offer("Bad adventure", "setback", who),
        rest,
        Offer("Equip", "equip", who, why_not=busy, ask=("kit", "armor", "shield", "weapon", "quivers", "carried")),
    ]
    if unit.arrows < unit.kit().most_arrows:
        found.append(Offer("Buy arrows", "equip", {**who, "restock": True}, why_not=busy))
    names = [name for name, hp in zip(member_names(unit), list(unit.member_hp), strict=True) if hp > 0]
    return [*found, Offer("Name members", "name", {**who, "names": names}, ask=("names",))]


def leader_offers(fight: Fight, leader: Combatant) -> list[Offer]:
    who = {"unit": leader.name}
    found = [Offer("Recruit", "recruit", who, why_not=objection(raising.permit_recruiting, fight, leader))]
    if followers(fight, leader, False):
        why_not = objection(raising.permit_muster, fight, leader)
        found.append(Offer("Muster a squad", "muster", who, why_not=why_not, ask=("name",)))
    return found
