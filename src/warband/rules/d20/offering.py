"""What a d20 unit might do now, for the table to draw."""

from warband.core.measure import box_gap
from warband.core.placing import open_squares
from warband.core.system import Offer, aimed, objection
from warband.core.units import ACTIVE, Unit
from warband.rules.d20 import attacks, movement, orders
from warband.rules.d20.actions import permit_action
from warband.rules.d20.arms import Arm
from warband.rules.d20.command import permit_benefit, permit_commander
from warband.rules.d20.state import ATTACK, CHANGE_COMMANDER, CHARGE_ORDER, ORDERS, RALLY, Fight, Fighter
from warband.rules.d20.unit_steps import led_by, permit_charge_at

WAYS = {"move": movement.STRIDE, "step": movement.STEP, "run": movement.DASH, "disengage": movement.WITHDRAW}
BENEFITS = {"inspire": "Inspire the troops", "seize": "Seize the advantage", "initiative": "Take initiative"}


def offers(fight: Fight, unit: Fighter) -> list[Offer]:
    standing = [fight.fighter(one.id) for one in fight.units if one.status == ACTIVE and one is not unit]
    standing.sort(key=lambda one: box_gap(unit, one))
    enemies = [one for one in standing if one.side != unit.side]
    allies = [one for one in standing if one.side == unit.side]
    who = {"unit": unit.name}
    found = blows(fight, unit, enemies)
    if fight.command and unit.commands and not unit.squad and (led_by(fight, unit) or not unit.name_only):
        given = commands(fight, unit, allies, enemies)
        found = [*found, *given[:2], *moves(fight, unit), *given[2:]]
    else:
        found += moves(fight, unit)
    if unit.squad:
        reform = Offer("Reform", "reform", who)
        squads = [ally for ally in allies if ally.squad]
        found.append(aimed(reform, squads, lambda other: objection(orders.permit_reform, fight, unit, other)))
    why_not = objection(permit_action, fight, unit)
    found.append(Offer("Spell or other action", "spend", who, why_not=why_not, ask=("what", "actions")))
    if unit.squad and not why_not:  # the GM can do it at any time, but it is never the likeliest thing
        found.append(Offer("Detach a member", "detach", who))
    return sorted(found, key=lambda offer: bool(offer.why_not))


def blows(fight: Fight, unit: Fighter, enemies: list[Fighter]) -> list[Offer]:
    found = []
    ask = ("flanking", "cover", "modifier")
    for full in (True, False) if unit.many_blows else (False,):
        for arm in unit.arms:

            def why_not(target: Unit, arm: Arm = arm, full: bool = full) -> str:
                return objection(attacks.permit_attack, fight, unit, target, arm, full)

            label = f"{'Full attack' if full else 'Shoot' if arm.range else 'Attack'}: {arm.name}"
            keys = {"unit": unit.name, "using": arm.name} | ({"full": True} if full else {})
            found.append(aimed(Offer(label.removesuffix(": attack"), "attack", keys, ask=ask), enemies, why_not))
    if not fight.mapped and unit.archer and fight.in_melee(unit):
        found.reverse()
    if unit.melee is not None:
        charge = Offer("Charge", "charge", {"unit": unit.name}, ask=ask)
        found.append(aimed(charge, enemies, lambda target: objection(permit_charge_at, fight, unit, target)))
    return found


def moves(fight: Fight, unit: Fighter) -> list[Offer]:
    return [
        Offer(
            "5-ft step" if step == "step" else step.title(),
            step,
            {"unit": unit.name},
            "to" if fight.mapped else "",
            objection(movement.permit_way, fight, unit, way),
        )
        for step, way in WAYS.items()
        if step != ("step" if unit.squad else "disengage") and (fight.mapped or step != "step")
    ]


def commands(fight: Fight, unit: Fighter, allies: list[Fighter], enemies: list[Fighter]) -> list[Offer]:
    own, barred = led_by(fight, unit), objection(permit_commander, fight, unit)
    found = []
    first = (RALLY, ATTACK) if any(squad.fear for squad in own) else (ATTACK, CHARGE_ORDER)
    for kind in dict.fromkeys((*first, *range(1, len(ORDERS)))):
        keys = {"unit": unit.name, "order": ORDERS[kind]}
        offer = Offer(f"Order: {ORDERS[kind].replace('-', ' ')}", "order", keys, why_not=barred, ask=("squads",))
        if kind == CHANGE_COMMANDER:
            others = [ally for ally in allies if ally.squad and ally not in own]
            if others:
                offer.keys, offer.ask = keys | {"squads": [others[0].name]}, ("squads", "contested", "outranks")
                offer.why_not = barred or objection(orders.permit_order_to, fight, unit, kind, others[0])
                found.append(offer)
        elif own:
            reasons = [objection(orders.permit_order_to, fight, unit, kind, squad) for squad in own]
            offer.why_not = barred or min(reasons, key=bool)
            found.append(aimed(offer, enemies, lambda _: "") if kind in (ATTACK, CHARGE_ORDER) else offer)
    for benefit, label in BENEFITS.items():
        offer = Offer(label, "command", {"unit": unit.name, "benefit": benefit})

        def why_not(ally: Unit | None, benefit: str = benefit) -> str:
            return objection(permit_benefit, fight, unit, benefit, ally)

        if benefit == "inspire":
            offer.why_not = why_not(None)
        found.append(offer if benefit == "inspire" else aimed(offer, allies, why_not))
    return found


def destinations(fight: Fight, unit: Fighter, step: str) -> list[list[int]]:
    way = WAYS.get(step, movement.RUSH)
    return open_squares(fight, unit, movement.budget(fight, unit, way), movement.gait(way))
