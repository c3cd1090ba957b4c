"""What a Pathfinder unit might do now, for the table to draw. A leader and their troop are offered together."""

from functools import partial
from typing import Any

from warband.core.measure import box_gap
from warband.core.system import Offer, aimed, objection
from warband.core.units import NOBODY, Unit
from warband.rules.pf2e import abilities, move_steps, strikes
from warband.rules.pf2e.actions import counted, in_turn, permit_actions, permit_command, permit_moving, permit_reaction
from warband.rules.pf2e.arms import EMANATION, SINGLE, Ability, Strike
from warband.rules.pf2e.move_steps import Way
from warband.rules.pf2e.state import Creature, Fight
from warband.rules.pf2e.unit_steps import ability_named, origin_of, permit_target


def company(fight: Fight, unit: Creature) -> list[Creature]:
    """The unit, and those who act in the same turn. The one who has begun to act comes first."""
    head = fight.creature(unit.acts_with) if fight.stands(unit.acts_with) else unit
    others = [fight.creature(index) for index in (head.id, *head.followers) if fight.stands(index)]
    waiting = [one for one in others if one.master != NOBODY and not one.commanded]
    return sorted(
        dict.fromkeys([unit, *(one for one in others if one not in waiting)]),
        key=lambda one: (one.actions == 0, one.spent == 0 and not one.commanded),
    )


def offers(fight: Fight, unit: Creature) -> list[Offer]:
    enemies = sorted((fight.creature(one.id) for one in fight.units if unit.opposes(one)), key=partial(box_gap, unit))
    members = company(fight, unit)
    found: list[tuple[int, Offer]] = []
    for one in members:
        blows = [strike_offer(fight, one, strike, enemies) for strike in one.strikes]
        blows += [offer for ability in one.abilities for offer in ability_offers(fight, one, ability, enemies)]
        stride, *other_moves = moves(fight, one)
        ranks = ([offer for offer in blows if offer.pick != "to"], [stride], commands(fight, one),
                 [offer for offer in blows if offer.pick == "to"], other_moves, spending(fight, one))  # fmt: skip
        for rank, ranked in enumerate(ranks):
            for offer in ranked:
                offer.label = offer.label if len(members) == 1 else f"{one.name}: {offer.label}"
                found.append((rank, offer))
    return [offer for _, offer in sorted(found, key=lambda pair: (bool(pair[1].why_not), pair[0]))]


def strike_offer(fight: Fight, unit: Creature, strike: Strike, enemies: list[Creature]) -> Offer:
    penalty = f" ({-min(unit.attacks, 2) * strike.penalty})" if unit.attacks and in_turn(fight, unit) else ""
    label = f"{'Strike' if strike.name == 'attack' else strike.name[0].upper() + strike.name[1:]}{penalty}"
    offer = Offer(label, "attack", {"unit": unit.name, "using": strike.name}, ask=("flanking", "cover", "modifier"))
    return aimed(offer, enemies, lambda target: objection(strikes.permit_strike, fight, unit, target, strike))


def ability_offers(fight: Fight, unit: Creature, ability: Ability, enemies: list[Creature]) -> list[Offer]:
    """One for each number of actions, the most first."""
    found = []
    for cost in reversed(list(ability.costs)):
        keys = {"unit": unit.name, "ability": ability.name, "actions": cost}
        label = f"{ability.name} ({counted(cost, 'action')})"
        offer = Offer(label, "use", keys, why_not=objection(abilities.permit_use, fight, unit, ability, cost))
        if ability.hurts:
            aim(fight, unit, ability, offer, enemies)
        elif ability.steps or ability.strides:
            offer.pick = "to" if fight.mapped else ""
            offer.why_not = offer.why_not or objection(permit_moving, fight, unit, cost)
        found.append(offer)
    return found


def aim(fight: Fight, unit: Creature, ability: Ability, offer: Offer, enemies: list[Creature]) -> None:
    def why_not(target: Unit) -> str:
        return objection(permit_target, fight, unit, ability, target)

    offer.ask = ("modifier",)
    if ability.shape == SINGLE or not fight.mapped:
        offer.pick = "target" if ability.shape == SINGLE else "targets"
        aimed(offer, enemies, why_not)
    elif ability.shape != EMANATION or abilities.picks_square(unit, ability):
        offer.pick = "origin"
    else:
        offer.targets = {enemy.name: why_not(enemy) for enemy in enemies}
        if all(offer.targets.values()):
            offer.why_not = offer.why_not or f"No enemy is in reach of {ability.name}."


def moves(fight: Fight, unit: Creature) -> list[Offer]:
    who, why_not = {"unit": unit.name}, objection(permit_moving, fight, unit, 1)
    if not fight.mapped:
        return [Offer("Stride", "move", who, why_not=why_not)]
    found = [Offer("Stride", "move", who, "to", why_not), Offer("Step", "step", who, "to", why_not)]
    for speed in unit.spec.get("speeds", {}):
        barred = why_not or objection(move_steps.permit_speed, fight, unit, speed)
        found.append(Offer(speed.title(), "move", who | {"speed": speed}, "to", barred))
    return found


def commands(fight: Fight, unit: Creature) -> list[Offer]:
    minions = [fight.creature(index) for index in unit.followers if fight.stands(index)]
    return [
        Offer(
            f"Command {minion.name}",
            "command",
            {"unit": unit.name, "target": minion.name},
            why_not=objection(permit_command, fight, unit, minion),
        )
        for minion in minions
        if minion.master == unit.id
    ]


def spending(fight: Fight, unit: Creature) -> list[Offer]:
    who, why_not = {"unit": unit.name}, objection(permit_actions, fight, unit, 1)
    found = [Offer("Spell or other action", "spend", who, why_not=why_not, ask=("what", "actions"))]
    if not in_turn(fight, unit):
        why_not = objection(permit_reaction, fight, unit)
        keys = who | {"reaction": "something"}
        found.append(Offer("Reaction", "spend", keys, why_not=why_not, ask=("reaction",)))
    return found


def way_of(unit: Creature, step: str, keys: dict[str, Any]) -> Way:
    if step == "use":
        ability = ability_named(unit, keys["ability"])
        return Way(ability.strides, ability.steps)
    if step in ("step", "disengage"):
        return Way(steps=1)
    if step == "run":
        return Way(strides=max(1, unit.actions))
    return Way(strides=1, speed=keys["speed"] if keys.get("speed") in unit.spec.get("speeds", {}) else "")


def template(fight: Fight, unit: Creature, keys: dict[str, Any]) -> tuple[list[list[int]], list[str]]:
    if not fight.mapped or "ability" not in keys:
        return [], []
    ability = ability_named(unit, keys["ability"])
    if not ability.hurts or ability.shape == SINGLE or (ability.shape != EMANATION and not keys.get("origin")):
        return [], []
    x, y = origin_of(fight, unit, ability, keys.get("origin"))
    count = abilities.catch(fight, unit, ability, x, y)
    caught = [fight.units[index].name for index in fight.caught[:count]]
    return fight.area.squares(), caught
