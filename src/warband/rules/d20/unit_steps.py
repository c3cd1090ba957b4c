"""A d20 unit's own steps, from the keys that a person gives to the rules that carry them out."""

from functools import partial
from typing import Any

from librt.vecs import vec
from mypy_extensions import i64

from warband.core import gm
from warband.core.errors import Refused
from warband.core.keys import ATTACK_STEP_KEYS, AWAY, MOVE_KEYS, SPEND_KEYS, TARGET, TO, UNIT, Key
from warband.core.measure import sees
from warband.core.paths import CHARGE, FAR, SURVEY
from warband.core.placing import destination, destination_via
from warband.core.system import Step, objection
from warband.core.tactics import NOWHERE, covers, post_beside, settle
from warband.core.turns import permit_turn
from warband.core.units import ACTIVE
from warband.rules.d20 import attacks, movement, orders
from warband.rules.d20.actions import permit_action, permit_full_round, use_round, use_standard
from warband.rules.d20.arms import Arm
from warband.rules.d20.command import use_command
from warband.rules.d20.raising import detach, form_by_order
from warband.rules.d20.state import CHANGE_COMMANDER, ORDERS, REFORM, TAKE_ACTION, Fight, Fighter


def arm_for(fight: Fight, unit: Fighter, target: Fighter, using: str = "") -> Arm:
    """The attack named, or else the first that suits: melee in reach or in melee, and ranged otherwise."""
    gm.require_attacks(unit, unit.arms)
    arms: list[Arm] = gm.weapon_named(unit, unit.arms, using) if using else unit.arms
    melee = [arm for arm in arms if arm.range == 0]
    if not fight.mapped:
        return (melee if melee and fight.in_melee(unit) else arms)[0]
    return next((arm for arm in [*melee, *arms] if sees(fight.grid, unit, target, arm.length)), arms[0])


def circumstances(flanking: bool | None, cover: bool) -> int:
    said = attacks.PLAIN if flanking is None else attacks.FLANKING if flanking else attacks.NOT_FLANKING
    return said | (attacks.COVER if cover else 0)


def attack(
    fight: Fight,
    unit: Fighter,
    target: list[Fighter],
    using: str = "",
    full: bool = False,
    flanking: bool | None = None,
    cover: bool = False,
) -> None:
    victim = gm.one_of(target, lambda one: fight.in_reach(unit, one, arm_for(fight, unit, one, using).length))
    how = circumstances(flanking, cover) | (attacks.FULL if full else 0)
    attacks.attack(fight, unit, victim, arm_for(fight, unit, victim, using), how)


def go(way: int, fight: Fight, unit: Fighter, away: bool = False, **where: Any) -> None:
    movement.permit_way(fight, unit, way)
    squares = destination_via(fight, unit, movement.budget(fight, unit, way), movement.gait(way), **where)
    movement.move(fight, unit, squares, way)
    if away:
        movement.quit_field(fight, unit)


def charge_end(fight: Fight, unit: Fighter, target: Fighter, arm: Arm) -> vec[i64]:
    """The nearest place in reach that a charge gets to. Failing that the nearest at all, for the GM to rule on."""
    grid, paths = fight.grid, fight.paths
    paths.begin(unit, movement.budget(fight, unit, movement.RUSH), CHARGE)
    paths.flood()
    posts = [at for at in paths.reached[: paths.count] if covers(grid, at, paths.width, target, arm.length)]
    for post in posts:
        paths.begin(unit, paths.budget, CHARGE)
        if grid.fits(post, paths.width, unit) and paths.reaches(post) and len(shape := settle(paths, post, target)) > 0:
            return shape
    paths.begin(unit, FAR - 1, SURVEY)
    post = post_beside(paths, target, arm.length, False)
    shape = vec[i64]() if post == NOWHERE else settle(paths, post, target)
    if len(shape) == 0:
        raise Refused(f"There is no room for {unit.name} beside {target.name}.")
    return shape


def charge(
    fight: Fight,
    unit: Fighter,
    target: list[Fighter],
    to: list[int] | None = None,
    using: str = "",
    flanking: bool | None = None,
    cover: bool = False,
) -> None:
    movement.permit_way(fight, unit, movement.RUSH)
    arm = gm.charge_weapon(unit, unit.arms, using)
    victim = min(target, key=lambda one: bool(len(target) > 1 and objection(permit_charge_at, fight, unit, one)))
    attacks.permit_target(fight, unit, victim)
    if fight.mapped and to is None:
        squares = charge_end(fight, unit, victim, arm)
    else:
        squares = destination(fight, unit, to, movement.budget(fight, unit, movement.RUSH), CHARGE, False)
    movement.charge(fight, unit, victim, arm, squares, circumstances(flanking, cover))


def permit_charge_at(fight: Fight, unit: Fighter, target: Fighter) -> None:
    arm = gm.charge_weapon(unit, unit.arms)
    movement.permit_way(fight, unit, movement.RUSH)
    attacks.permit_target(fight, unit, target)
    farthest = movement.budget(fight, unit, movement.RUSH) + arm.length
    if not fight.in_reach(unit, target, farthest):
        fight.cx.forbid("base", f"{target.name} is too far for {unit.name} to charge, or out of sight.", unit)
    movement.permit_charge(
        fight, unit, target, arm, charge_end(fight, unit, target, arm) if fight.mapped else vec[i64]()
    )


def spend(fight: Fight, unit: Fighter, actions: int = 1, what: str = "something") -> None:
    """One action is the standard action, or the move if that is gone. More is the full round."""
    if actions > 1:
        permit_full_round(fight, unit, TAKE_ACTION)
        use_round(unit)
    elif actions == 1:
        permit_action(fight, unit)
        use_standard(unit)
    else:
        permit_turn(fight, unit)
    cost = ("a free action", "an action", "a full round")[min(actions, 2)]
    fight.cx.tell("base", f"{unit.name} spends {cost} on {what}.", unit)


def command(fight: Fight, unit: Fighter, benefit: str, target: Fighter | None = None) -> None:
    use_command(fight, unit, benefit, target)


def led_by(fight: Fight, unit: Fighter) -> list[Fighter]:
    fighters = [fight.fighter(one.id) for one in fight.units if one.status == ACTIVE and one.leader == unit.id]
    return [squad for squad in fighters if squad.squad]


def order(
    fight: Fight,
    unit: Fighter,
    order: str,
    squads: list[Fighter] | None = None,
    target: Fighter | None = None,
    contested: bool = False,
    outranks: bool = False,
    name: str = "",
) -> None:
    kind = ORDERS.index(order)
    if squads is None:
        own = led_by(fight, unit)
        squads = [squad for squad in own if not objection(orders.permit_order_to, fight, unit, kind, squad)] or own
    if not squads:
        raise Refused(f"{unit.name} leads no squads. Name some with `squads`.")
    if kind == CHANGE_COMMANDER:
        orders.change_commander(fight, unit, squads, contested, outranks)
    elif kind == REFORM and not all(squad.squad for squad in squads):
        form_by_order(fight, unit, squads, name)
    else:
        orders.give_order(fight, unit, kind, squads, target)


def reform(fight: Fight, unit: Fighter, target: Fighter) -> None:
    orders.reform(fight, unit, target)


ORDER_KEYS = (
    UNIT,
    Key("order", "word", "The order.", required=True, choices=ORDERS[1:]),
    Key("squads", "units", "Who gets it; all of its squads that can, if not given."),
    Key("target", "unit", "The enemy that it is about."),
    Key("contested", "bool", "Their leader is unwilling to give them up."),
    Key("outranks", "bool", "It outranks their leader."),
    Key("name", "name", "A name for the squad that individuals form."),
)
COMMAND_KEYS = (
    UNIT,
    Key("benefit", "word", "Which benefit.", required=True, choices=("seize", "initiative", "inspire")),
    Key("target", "unit", "The ally."),
)
FULL = Key("full", "bool", "A full attack.")
UNIT_STEPS = (
    Step("attack", "unit", "Attack.", (*ATTACK_STEP_KEYS, FULL), attack, ("attack", "confirm")),
    Step("move", "unit", "Move.", MOVE_KEYS, partial(go, movement.STRIDE)),
    Step("step", "unit", "Take a 5-ft step.", MOVE_KEYS, partial(go, movement.STEP)),
    Step("run", "unit", "Run.", (*MOVE_KEYS, AWAY), partial(go, movement.DASH)),
    Step("disengage", "unit", "Disengage.", MOVE_KEYS, partial(go, movement.WITHDRAW)),
    Step("charge", "unit", "Charge.", (*ATTACK_STEP_KEYS, TO), charge, ("attack", "confirm")),
    Step("spend", "unit", "Spend actions on a spell, or anything else.", SPEND_KEYS, spend),
    Step("command", "unit", "Use a special benefit of Command.", COMMAND_KEYS, command, ("command",)),
    Step("order", "unit", "Give squads an order.", ORDER_KEYS, order, ("command",)),
    Step("reform", "unit", "Join an adjacent squad.", (UNIT, TARGET), reform, ("morale",)),
    Step("detach", "unit", "A member leaves the squad.", (UNIT,), detach),
)
