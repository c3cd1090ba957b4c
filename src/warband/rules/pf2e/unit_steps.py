"""A Pathfinder unit's own steps, from the keys that a person gives to the rules that carry them out."""

from typing import Any

from warband.core import gm
from warband.core.errors import Refused, suggest
from warband.core.keys import ATTACK_STEP_KEYS, FIT, MOVE_KEYS, SPEND_KEYS, TARGET, TO, UNIT, Key, overlaid
from warband.core.measure import box_gap, nearest_square
from warband.core.placing import permit_sight
from warband.core.system import Step
from warband.core.tactics import covers, nearest_enemy
from warband.core.turns import require_target
from warband.core.units import ACTIVE
from warband.rules.pf2e import abilities, actions, move_steps, strikes
from warband.rules.pf2e.actions import counted, permit_moving, permit_reaction, use_actions
from warband.rules.pf2e.arms import EMANATION, SINGLE, Ability, Strike
from warband.rules.pf2e.flanking import COVERS
from warband.rules.pf2e.gm_steps import remind_of_riders
from warband.rules.pf2e.move_steps import VERBS, Way
from warband.rules.pf2e.movement import pay_for_move
from warband.rules.pf2e.state import Creature, Fight
from warband.rules.pf2e.strikes import MEASURED

COVER_WORDS = {"true": 2, "false": 0, **COVERS, **{str(bonus): bonus for bonus in COVERS.values()}}


def in_reach(fight: Fight, unit: Creature, target: Creature, strike: Strike) -> bool:
    return fight.in_reach(unit, target, strikes.length_of(fight, unit, strike))


def strike_for(fight: Fight, unit: Creature, target: Creature, using: str) -> Strike:
    """The Strike named, or else the first that reaches, melee before ranged."""
    gm.require_attacks(unit, unit.strikes)
    named: list[Strike] = gm.weapon_named(unit, unit.strikes, using) if using else unit.strikes
    ranked = sorted(named, key=lambda one: one.range > 0) if fight.mapped or fight.in_melee(unit) else named
    return next((one for one in ranked if in_reach(fight, unit, target, one)), named[0])


def permit_segment(fight: Fight, unit: Creature, target: Creature, strike: Strike, part: int) -> None:
    body = fight.body(target)
    if part >= body.segments:
        raise Refused(f"{target.name} has no segment {part}. They are counted from 0.")
    if fight.mapped and not covers(fight.grid, body.corner(part), 2, unit, strikes.length_of(fight, unit, strike)):
        fight.cx.forbid("P2", f"That segment of {body.name} is out of {unit.name}'s reach.", unit)


def attack(
    fight: Fight,
    unit: Creature,
    target: list[Creature],
    using: str = "",
    flanking: bool | None = None,
    cover: str = "",
    segment: int = MEASURED,
    reaction: str = "",
    full: bool = False,
) -> None:
    victim = gm.one_of(target, lambda one: in_reach(fight, unit, one, strike_for(fight, unit, one, using)))
    strike = strike_for(fight, unit, victim, using)
    said = MEASURED if flanking is None else int(flanking), COVER_WORDS.get(cover, MEASURED), segment
    if segment != MEASURED:
        permit_segment(fight, unit, victim, strike, segment)
    if not reaction:
        strikes.attack(fight, unit, victim, strike, *said)
        while full and unit.actions > 0 and victim.status == ACTIVE and in_reach(fight, unit, victim, strike):
            strikes.attack(fight, unit, victim, strike, *said[:2])
        return
    strikes.permit_aim(fight, unit, victim, strike)
    react(fight, unit, reaction)
    strikes.resolve(fight, unit, victim, strike, 0, *said)


def charge(
    fight: Fight, unit: Creature, target: list[Creature], to: list[Any] | None = None, using: str = "", **keys: Any
) -> None:
    """Strides and then a Strike, with no bonus."""
    strike = gm.charge_weapon(unit, unit.strikes, using)
    victim = min(target, key=lambda one: (one.status != ACTIVE, box_gap(unit, one)))
    require_target(unit, victim)
    actions.permit_actions(fight, unit, 2)
    fight.cx.eventful = True  # a refusal from here on drops the whole step, even for one of a group
    if to is not None:
        move_steps.run(fight, unit, to)
    elif not fight.mapped or not in_reach(fight, unit, victim, strike):
        move_steps.close_in(fight, unit, victim, strikes.length_of(fight, unit, strike))
    attack(fight, unit, target, strike.name, **keys)


def react(fight: Fight, unit: Creature, what: str) -> None:
    permit_reaction(fight, unit)
    unit.reactions = 0
    if fight.cx.telling:
        fight.cx.tell("base", f"{unit.name} spends a reaction on {what}.", unit)


def spend(
    fight: Fight, unit: Creature, what: str = "something", reaction: str = "", moving: bool = False, **cost: int
) -> None:
    if reaction:
        react(fight, unit, reaction)
        return
    count = cost.get("actions", 1)
    (permit_moving if moving else actions.permit_actions)(fight, unit, count)
    (pay_for_move if moving else use_actions)(fight, unit, count)
    fight.cx.tell(
        "base", f"{unit.name} spends {counted(count, 'action') if count else 'a free action'} on {what}.", unit
    )


def ability_named(unit: Creature, name: str) -> Ability:
    for ability in unit.abilities:
        if ability.name.casefold() == name.casefold():
            return ability
    raise Refused(f"{unit.name} has no ability called '{name}'.{suggest(name, [one.name for one in unit.abilities])}")


def cost_of(unit: Creature, ability: Ability, asked: int | None) -> int:
    """Unless it is given, the most that the unit can pay."""
    costs = list(ability.costs)
    if asked is None:
        return max((cost for cost in costs if cost <= unit.actions), default=costs[0])
    if asked not in costs:
        raise Refused(f"{ability.name} takes {' or '.join(map(str, costs))} actions, not {asked}.")
    return asked


def origin_of(fight: Fight, unit: Creature, ability: Ability, origin: list[int] | None) -> list[int]:
    """An emanation needs none. K1: a leader's then spreads from the square nearest the enemy."""
    grid = fight.grid
    if origin is None and ability.shape != EMANATION:
        raise Refused(f"Aim {ability.name} with `origin: [x, y]`, or name its `targets`.")
    if origin is None:
        enemy = nearest_enemy(fight, unit) or unit
        return grid.point(nearest_square(grid, unit, enemy.left, enemy.top))
    if not (0 <= origin[0] <= grid.columns and 0 <= origin[1] <= grid.rows):
        grid.locate(origin)
    return origin


def permit_target(fight: Fight, unit: Creature, ability: Ability, target: Creature) -> None:
    if ability.shape == SINGLE:
        require_target(unit, target)
    gm.require_present(target)
    if ability.enemies_only and target.side == unit.side:
        fight.cx.forbid("P11", f"{ability.name} hits only enemies, and {target.name} is an ally.", unit)
    permit_sight(fight, unit, target, ability.farthest(unit.segments), not ability.melee)


def catch_named(fight: Fight, unit: Creature, ability: Ability, targets: list[Creature]) -> int:
    if ability.shape == SINGLE and len(targets) > 1:
        fight.cx.forbid("P11", f"{ability.name} has one target, not {len(targets)}.", unit)
    for target in targets:
        permit_target(fight, unit, ability, target)
    if ability.shape != SINGLE and fight.cx.telling:
        remind_of_riders(fight, targets)
    for index, target in enumerate(targets):
        fight.room_to_catch()[index] = target.id
    return len(targets)


def use(
    fight: Fight,
    unit: Creature,
    ability: str,
    actions: int | None = None,
    origin: list[int] | None = None,
    targets: list[Creature] | None = None,
    target: Creature | None = None,
    **way: Any,
) -> None:
    used = ability_named(unit, ability)
    cost = cost_of(unit, used, actions)
    abilities.permit_use(fight, unit, used, cost)
    if not used.hurts:
        if used.steps or used.strides:
            move_steps.travel(fight, unit, Way(used.strides, used.steps), cost, **way)
        else:
            spend(fight, unit, used.name, actions=cost)
        abilities.note_use(unit, used)
        return
    if named := list(dict.fromkeys([*(targets or []), *([target] if target else [])])):
        count = catch_named(fight, unit, used, named)
    elif fight.mapped and used.shape != SINGLE:
        x, y = origin_of(fight, unit, used, origin)
        abilities.permit_origin(fight, unit, used, x, y)
        count = abilities.catch(fight, unit, used, x, y)
    elif used.shape != EMANATION or not (count := abilities.catch_engaged(fight, unit, unit, 0)):
        raise Refused(f"Say whom {used.name} hits, with `targets`.")
    abilities.unleash(fight, unit, used, cost, count)


def command(fight: Fight, unit: Creature, target: Creature) -> None:
    actions.command(fight, unit, target)


REACTION = Key("reaction", "name", "The ability that lets it do this as a reaction.")
STRIKE_KEYS = overlaid(
    ATTACK_STEP_KEYS,
    Key("cover", "word", "The target's cover, whatever the map says.", choices=tuple(COVER_WORDS)),
    Key("segment", "int", "Which of a troop's segments, from 0; the easiest to hit if not given.", low=0, high=3),
)
FULL = Key("full", "bool", "Strike with every action that it has left.")
SPEED = Key("speed", "word", "Another of its Speeds.", choices=tuple(filter(None, VERBS)))
MOVING = Key("moving", "bool", "It includes a move action, which counts toward a troop's three.")
USE_KEYS = (
    UNIT,
    Key("ability", "name", "The ability's name.", required=True),
    Key("actions", "int", "How many actions; as many as it can, if not given.", low=0, high=3),
    Key("origin", "square", "A burst's corner, where a cone or line points, or a leader's square."),
    Key("targets", "units", "Whom it hits, in place of an origin."),
    Key("target", "unit", "The same, for one."),
    TO,
    FIT,
)
UNIT_STEPS = (
    Step("attack", "unit", "Strike.", (*STRIKE_KEYS, REACTION, FULL), attack, ("attack",)),
    Step("charge", "unit", "Stride up to the target, and Strike.", (*STRIKE_KEYS, TO), charge, ("attack",)),
    Step("use", "unit", "Use an ability.", USE_KEYS, use, ("save",)),
    Step("move", "unit", "Stride.", (*MOVE_KEYS, SPEED, REACTION), move_steps.move),
    Step("step", "unit", "Step 5 ft.", (*MOVE_KEYS, REACTION), move_steps.step),
    Step("run", "unit", "Stride as many times as it takes.", MOVE_KEYS, move_steps.run),
    Step("disengage", "unit", "Step away.", (*MOVE_KEYS, REACTION), move_steps.step),
    Step("command", "unit", "Command a minion or mount.", (UNIT, TARGET), command),
    Step("spend", "unit", "Spend actions on a spell, or anything else.", (*SPEND_KEYS, MOVING, REACTION), spend),
)
