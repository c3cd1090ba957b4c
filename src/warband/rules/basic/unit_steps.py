"""A B/X unit's own steps, from the keys that a person gives to the rules that carry them out."""

from functools import partial
from typing import Any

from librt.vecs import vec
from mypy_extensions import i64

from warband.core import gm
from warband.core.errors import Refused
from warband.core.keys import AWAY, MOVE_KEYS, SPEND_KEYS, TO, UNIT, Key, overlaid
from warband.core.measure import box_gap
from warband.core.paths import WALK
from warband.core.placing import destination_via
from warband.core.system import Step, objection
from warband.core.tactics import strikes_from
from warband.core.turns import permit_turn, require_target
from warband.core.units import ACTIVE, NOBODY
from warband.rules.basic import attacks, movement
from warband.rules.basic.actions import permit_action, turn_rule
from warband.rules.basic.archery import has_shots
from warband.rules.basic.arms import Arm
from warband.rules.basic.damage import weakest
from warband.rules.basic.deploying import place_to_strike
from warband.rules.basic.gm_steps import came_with, has_own_dice
from warband.rules.basic.loyalty import take_stock
from warband.rules.basic.state import Combatant, Fight

COVER = 2
Plan = tuple[Combatant, Arm, list[Combatant]]  # who attacks, with what, and whom it may fall on


def arm_for(fight: Fight, unit: Combatant, targets: list[Combatant], using: str = "") -> Arm:
    """The attack named, or else the first that suits: melee in reach or in melee, and missiles otherwise."""
    gm.require_attacks(unit, unit.arms)
    if using:
        named: Arm = gm.weapon_named(unit, unit.arms, using)[0]
        return named
    melee = [arm for arm in unit.arms if arm.range == 0]
    if melee and (fight.in_melee(unit) or not has_shots(unit)):
        return melee[0]
    arms = [*melee, *unit.arms] if fight.mapped else unit.arms
    return next((arm for arm in arms if any(fight.in_reach(unit, one, arm.length) for one in targets)), unit.arms[0])


def plan(fight: Fight, unit: Combatant, targets: list[Combatant], using: str) -> Plan:
    arm = arm_for(fight, unit, targets, using)
    standing = [one for one in targets if one.status == ACTIVE and one is not unit] or targets[:1]
    reached = [one for one in standing if fight.in_reach(unit, one, arm.length)]
    victims = reached or [min(standing, key=lambda one: box_gap(unit, one))]
    attacks.permit_attack(fight, unit, victims[0], arm)
    if len({one.name if one.band == NOBODY else one.band for one in victims}) > 1:
        rule = "B17" if unit.squad else "base"
        fight.cx.forbid(rule, f"{unit.name}'s attacks must all be on one enemy, or one group.", unit)
    return unit, arm, victims


def plans(fight: Fight, units: list[Combatant], targets: list[Combatant], using: str, count: int | None) -> list[Plan]:
    """A group attacks as far as its members can, and is refused only if none can."""
    cx, reasons = fight.cx, []
    made: list[Plan] = []
    overruling, cx.overruling = cx.overruling, False
    for unit in units:
        if count is None or len(made) < count:
            try:
                made.append(plan(fight, unit, targets, using))
            except Refused as refusal:
                reasons.append(refusal)
    cx.overruling = overruling
    for passed_over in reasons if made and cx.telling else []:
        cx.tell(passed_over.rule or "base", "", secret=passed_over.reason)
    return made or [plan(fight, unit, targets, using) for unit in units[:count]]


def attack(
    fight: Fight,
    unit: list[Combatant],
    target: list[Combatant],
    using: str = "",
    frontage: int = attacks.MEASURED,
    cover: bool = False,
    count: int | None = None,
    assign: bool = False,
    full: bool = False,
) -> None:
    """Like attacks on the same victims are rolled together (B19)."""
    lots: dict[object, list[Plan]] = {}
    for one, arm, victims in plans(fight, unit, target, "" if full else using, count):
        alone = one.squad or len(one.effects) > 0 or (fight.range_bands and arm.range > 0)
        alone = alone or has_own_dice(fight, one, "attack", "damage")
        alike = arm.form, one.band, one.hidden, *(victim.id for victim in victims)
        lots.setdefault(one.id if alone or one.band == NOBODY else alike, []).append((one, arm, victims))
    asked = assign or fight.setup.get("settings", {}).get("assign") == "ask" or came_with(fight, "choose", "victim")
    for lot in lots.values():
        first, arm, victims = lot[0]
        fight.aimed, fight.assigning = 0, bool(asked) and fight.cx.telling
        for victim in victims:
            fight.aim_at(victim)
        prime = weakest(fight)
        if prime is None:
            continue  # their fellows have already felled them, and they keep their action
        if len(lot) == 1:
            attacks.attack(fight, first, prime, arm, frontage, COVER * cover)
        else:
            for one, _, _ in lot:
                attacks.commit(fight, one, prime, arm)
            attacks.strike(fight, first, arm, len(lot), COVER * cover)
    fight.assigning = False
    take_stock(fight)


def go(way: int, fight: Fight, unit: Combatant, away: bool = False, **where: Any) -> None:
    movement.permit_way(fight, unit, way)
    squares = destination_via(fight, unit, movement.budget(fight, unit, way), WALK, **where)
    movement.move(fight, unit, squares, way)
    if away:
        movement.quit_field(fight, unit)


def charge_end(fight: Fight, unit: Combatant, target: Combatant, arm: Arm, length: int) -> vec[i64]:
    if fight.in_reach(unit, target, arm.length) and not unit.squad:
        return unit.squares
    squares = place_to_strike(fight, unit, target, arm, length)
    squares = squares if len(squares) else unit.squares
    return squares if strikes_from(fight.grid, squares, target, arm.length) else vec[i64]()


def permit_charge(fight: Fight, unit: Combatant, target: Combatant, using: str = "") -> vec[i64]:
    """Returns where it would end. Beyond its move, that is for the GM to rule on."""
    arm = gm.charge_weapon(unit, unit.arms, using)
    require_target(unit, target)
    movement.permit_way(fight, unit, movement.STRIDE)
    attacks.permit_fighting(fight, unit, arm)
    if not fight.mapped:
        return vec[i64]()
    length = movement.budget(fight, unit, movement.STRIDE)
    near = box_gap(unit, target) <= length + arm.length
    if not near or len(squares := charge_end(fight, unit, target, arm, length)) == 0:
        fight.cx.forbid(turn_rule(unit), f"{unit.name} cannot reach {target.name} in one move.", unit)
        if len(squares := charge_end(fight, unit, target, arm, 2 * len(fight.grid.cells))) == 0:
            raise Refused(f"There is no room for {unit.name} beside {target.name}.")
    return squares


def charge(
    fight: Fight, unit: Combatant, target: list[Combatant], to: list[int] | None = None, using: str = "", **keys: Any
) -> None:
    """Its move and its attack in one step. B/X gives no bonus for it."""
    arm = gm.charge_weapon(unit, unit.arms, using)
    if to is not None and fight.mapped:
        go(movement.STRIDE, fight, unit, to=to)
    else:
        nearest = sorted(target, key=lambda one: (one.status != ACTIVE, box_gap(unit, one)))
        reachable = (one for one in nearest if not objection(permit_charge, fight, unit, one, using))
        victim = next(reachable, nearest[0])
        squares = permit_charge(fight, unit, victim, using)
        if fight.mapped or (fight.in_melee(unit) and not fight.adjacent(unit, victim)):
            movement.move(fight, unit, squares, movement.STRIDE)
        unit.moved = True
    attack(fight, [unit], target, arm.name, **keys)


def spend(fight: Fight, unit: Combatant, actions: int = 1, what: str = "something") -> None:
    """One action is its action. More takes its move too."""
    if actions > 1:
        movement.permit_way(fight, unit, movement.DASH)
    else:
        (permit_action if actions else permit_turn)(fight, unit)
    unit.acted, unit.moved = unit.acted or actions > 0, unit.moved or actions > 1
    cost = ("a moment", "its action", "its whole turn")[min(actions, 2)]
    fight.cx.tell("base", f"{unit.name} spends {cost} on {what}.", unit)


CHARGE_KEYS = (
    UNIT,
    Key("target", "units", "A unit, or a group.", required=True),
    Key("using", "name", "The attack's name."),
    Key("frontage", "int", "A squad's feet of contact, or its width when it shoots.", low=0),
    Key("cover", "bool", f"The target has cover: {COVER} better AC."),
    Key("assign", "bool", "The GM picks who of a group takes the damage."),
)
ATTACK_KEYS = overlaid(
    CHARGE_KEYS,
    Key("unit", "units", "Who attacks: a unit, or a group together.", required=True),
    Key("count", "int", "Only so many of the group attack.", low=1),
    Key("full", "bool", "Its whole routine, as it is when no attack is named."),
)
UNIT_STEPS = (
    Step("attack", "unit", "Attack.", ATTACK_KEYS, attack, ("attack",)),
    Step("move", "unit", "Move.", (*MOVE_KEYS, AWAY), partial(go, movement.STRIDE)),
    Step("step", "unit", "Move 5 ft.", MOVE_KEYS, partial(go, movement.STEP)),
    Step("run", "unit", "Run three times as far, and do nothing else.", (*MOVE_KEYS, AWAY), partial(go, movement.DASH)),
    Step("disengage", "unit", "Make a fighting withdrawal, at half speed.", MOVE_KEYS, partial(go, movement.WITHDRAW)),
    Step("charge", "unit", "Move up and attack.", (*CHARGE_KEYS, TO), charge, ("attack",)),
    Step("spend", "unit", "Spend its action on a spell, or anything else.", SPEND_KEYS, spend),
)
