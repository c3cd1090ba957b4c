"""The steps that are the same in every system, and the pieces that each system's own GM steps share."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import takewhile
from typing import Any, TypeVar

from warband.core import editing, turns
from warband.core.autoplay import MOST_ROUNDS, Clock, play_on, play_out, play_turn
from warband.core.battle import Battle
from warband.core.dice import Dice, parse_dice
from warband.core.errors import Refused, suggest
from warband.core.initiative import position
from warband.core.keys import Key, overlaid
from warband.core.system import Step, System
from warband.core.units import ACTIVE, DOWN, STATUSES, WAITING, Unit, Weapon

Member = TypeVar("Member", bound=Unit)
Amount = int | str | dict[str, int]
UNITS = Key("unit", "units", "A unit, or a group.", required=True)


def start(battle: Battle) -> None:
    if battle.round > 0:
        raise Refused("The fight has already started. End it first.")
    if not any(unit.status <= WAITING for unit in battle.units):
        raise Refused("There is nobody to fight. Add some units first.")
    turns.start(battle)


def require_started(battle: Battle) -> None:
    if battle.round == 0:
        raise Refused("The fight has not started. Roll initiative with `start`.")


def require_peace(battle: Battle, unit: Unit, rule: str = "base") -> None:
    if battle.round > 0:
        battle.cx.forbid(rule, "That is done between fights. End this one first.", unit)


def next_turn(battle: Battle, group: bool = False) -> None:
    require_started(battle)
    if group:
        turns.join_fellows(battle)
    turns.advance(battle)


def end(battle: Battle) -> None:
    turns.end_fight(battle)
    battle.cx.tell("round", "The fight is over.")


def turn(battle: Battle, unit: list[Unit]) -> None:
    for one in unit:
        if one.status != ACTIVE:
            raise Refused(f"{one.name} is {STATUSES[one.status]}, and has no turn.")
    takers = [one for one in unit if battle.rules.takes_turns(battle, one)]
    turns.give_turn(battle, takers or [battle.rules.turn_owner(battle, unit[0])])


def delay(battle: Battle, unit: Unit, after: list[Unit]) -> None:
    unit, last = battle.rules.turn_owner(battle, unit), battle.rules.turn_owner(battle, after[-1])
    if not battle.acting(unit):
        raise Refused(f"It is not {unit.name}'s turn, so it has none to delay.")
    if battle.acting(last) or last.id not in battle.order:
        raise Refused(f"{unit.name} must delay until after another unit in the order.")
    battle.rules.permit_delay(battle, unit)
    battle.cx.tell("base", f"{unit.name} delays until after {last.name}.", unit, last)
    # A group keeps its order: each goes behind those of it who have just delayed.
    behind = [battle.units[index] for index in battle.order[position(battle.order, last) + 1 :]]
    for fellow in takewhile(lambda one: unit.group and one.group == unit.group and not battle.acting(one), behind):
        last = fellow
    turns.delay(battle, unit, last)


def require_numbers(units: list[Unit]) -> None:
    if unknown := [unit.name for unit in units if unit.name_only and unit.status <= WAITING]:
        raise Refused(
            f"The autopilot cannot play {', '.join(unknown)}: a PC who is only a name has no numbers. "
            "Give each `ac`, `hp`, and `attacks` or `damage_per_round`."
        )


def auto(battle: Battle, side: bool = False, whole: bool = False) -> None:
    battle.cx.piloting = True
    clock = Clock()
    if whole:
        require_numbers(battle.listed())
        play_out(battle, clock)
        if not battle.over():
            why = (
                f"after {MOST_ROUNDS} rounds" if clock.rounds > MOST_ROUNDS else "as neither side can get at the other"
            )
            battle.cx.tell("round", f"The fight is called a draw {why}.")
        return
    require_started(battle)
    first = battle.active()
    if first is None:
        raise Refused("It is nobody's turn.")
    require_numbers([first])
    turns.join_fellows(battle)
    play_turn(battle)
    turns.advance(battle)
    clock.wind(battle)
    began = battle.round
    while side and (unit := battle.active()) and unit.side == first.side and not unit.pc and battle.round == began:
        if not play_on(battle, clock):
            break


def common_steps(system: System) -> tuple[Step, ...]:
    facts = tuple(
        Key(**{**vars(key), "required": False}) for key in system.unit_keys if key.name not in ("from", "force")
    )
    whole = Key("whole", "bool", "Play the battle to its end.")
    side = Key("side", "bool", "Go on while it is this side's turn.")
    map_keys = (
        Key("size", "square", "[columns, rows]; [0, 0] for no map."),
        Key("image", "name", "The id of a stored picture."),
        *(Key(name, "text", f"The picture's {name}, to line it up with the grid.") for name in ("scale", "x", "y")),
    )
    paint_keys = (
        Key("squares", "squares", "Where.", required=True),
        Key("terrain", "word", "What.", required=True, choices=tuple(editing.TERRAINS)),
    )
    after = Key("after", "units", "The unit that it will follow.", required=True)
    return (
        Step("start", "gm", "Roll initiative.", (), start),
        Step("next", "gm", "End this turn.", (Key("group", "bool", "End the whole group's."),), next_turn),
        Step("end", "gm", "End the fight.", (), end, ("survival",)),
        Step("turn", "gm", "End this turn, and give a unit a fresh one.", (UNITS,), turn),
        Step("auto", "gm", "Let the autopilot play this turn.", (side, whole), auto),
        Step(
            "add", "gm", "Add a unit.", (Key("unit", "spec", "The unit.", required=True),), partial(editing.add, system)
        ),
        Step("remove", "gm", "Remove a unit.", (UNITS,), editing.remove),
        Step(
            "set",
            "gm",
            "Overwrite facts.",
            overlaid((UNITS, *facts), *system.fact_keys),
            partial(editing.set_facts, system),
        ),
        Step("map", "gm", "Make, resize or remove the map.", map_keys, partial(editing.set_map, system)),
        Step("paint", "gm", "Paint walls or terrain.", paint_keys, partial(editing.paint, system)),
        Step(
            "setup",
            "gm",
            "Change the name, rules, settings or seats.",
            setup_keys(system),
            partial(editing.set_up, system),
        ),
        Step("delay", "unit", "Act later.", (Key("unit", "unit", "Who delays.", required=True), after), delay),
    )


def setup_keys(system: System) -> tuple[Key, ...]:
    keys = (
        Key("name", "name", "A title."),
        Key("settings", "record", "Other readings of the rules.", keys=system.settings),
        Key("seats", "names", "The players' characters, clockwise."),
    )
    rules = Key("rules", "words", "The modules in play.", choices=tuple(system.modules))
    return (*keys, rules) if system.modules else keys


# Pieces for a system's own steps


def amounts(
    battle: Battle, targets: Sequence[Unit], amount: Amount, kind: str, source: Unit | None
) -> list[tuple[str, int]]:
    """A step's `amount` as (type, number) pairs. A formula is rolled once for all its targets."""
    if not targets:
        raise Refused("Say whom the area catches, with `targets`.")
    for target in targets:
        require_present(target)
    if isinstance(amount, dict):
        return list(amount.items())
    if isinstance(amount, int):
        return [(kind, amount)]
    dice, roller = parse_dice(amount), source or targets[0]
    parts: list[Dice] = dice.parts or [dice]
    return [(part.label or kind, max(0, battle.cx.roll("damage", roller, part, 0))) for part in parts]


def hit_amounts(
    battle: Battle, target: Unit, amount: Amount, kind: str, source: Unit | None, critical: bool
) -> list[tuple[str, int]]:
    """The same for one hit, which is told if it is someone's."""
    parts = amounts(battle, [target], amount, kind, source)
    if source:
        battle.cx.tell("base", f"{source.name} {'critically ' * critical}hits {target.name}.", source, target)
    return parts


def healing(battle: Battle, target: Unit, amount: Amount, source: Unit | None) -> int:
    return sum(value for _, value in amounts(battle, [target], amount, "", source))


def tell_check(battle: Battle, unit: Unit, skill: str, target: Unit | None, result: str) -> None:
    against = f" against {target.name}" if target else ""
    battle.cx.tell("base", f"{unit.name} rolls {skill}{against}: {result}.", unit, target)


def one_of(group: list[Member], in_reach: Callable[[Member], bool]) -> Member:
    """Of a group, the most hurt that an attacker can get at."""
    return min(group, key=lambda one: (one.status != ACTIVE, not in_reach(one), one.hp))


def weapon_named(unit: Unit, weapons: list[Any], name: str) -> list[Any]:
    """Those of the unit's attacks that have this name."""
    named: list[Weapon] = [weapon for weapon in weapons if weapon.name.casefold() == name.casefold()]
    if not named:
        raise Refused(f"{unit.name} has no attack called '{name}'.{suggest(name, [one.name for one in weapons])}")
    return named


def require_attacks(unit: Unit, weapons: list[Any]) -> None:
    if not weapons:
        raise Refused(f"{unit.name} has no attacks. Enter what it did with `damage`, or give it `attacks`.")


def charge_weapon(unit: Unit, weapons: list[Any], using: str = "") -> Any:
    require_attacks(unit, weapons)
    if melee := [one for one in (weapon_named(unit, weapons, using) if using else weapons) if one.range == 0]:
        return melee[0]
    raise Refused(f"{unit.name} needs a melee attack to charge with.")


def require_present(unit: Unit) -> None:
    """Damage, healing and effects reach those who stand or lie on the field."""
    if unit.status not in (ACTIVE, DOWN):
        raise Refused(f"{unit.name} is {STATUSES[unit.status]}.")


def heal_character(battle: Battle, target: Unit, amount: int) -> None:
    """Plain healing, which also gets a fallen character back up."""
    healed = amount if target.name_only else min(amount, target.max_hp - target.hp)
    target.hp += 0 if target.name_only else healed
    left = "" if target.name_only else f"{target.hp} of {target.max_hp} hp."
    battle.cx.tell("base", f"{target.name} is healed for {amount}.", target, secret=left)
    if target.status == DOWN and healed > 0:
        editing.revive(battle, target)


def lay_effect(
    battle: Battle,
    resists: Callable[[Unit], bool],
    condition: str,
    target: list[Unit] | None = None,
    targets: list[Unit] | None = None,
    value: int = 1,
    modifiers: dict[str, int] | None = None,
    bonus_type: str = "",
    rounds: int = 0,
) -> None:
    """A plain named effect on each target that does not resist it."""
    name = condition.casefold()
    for unit in effect_targets(target, targets):
        if value == 0:
            editing.set_condition(battle, unit, name, 0)
        elif name in unit.spec.get("immunities", []):
            battle.cx.tell("base", f"{unit.name} is immune to being {name}.", unit)
        elif not resists(unit):
            record = {"name": name, "value": value, "modifiers": modifiers or {}, "bonus_type": bonus_type}
            turns.lay(battle, unit, record, rounds)
            battle.cx.tell("base", f"{unit.name} is {name}{lasting(rounds)}.", unit)


def effect_targets(target: list[Unit] | None, targets: list[Unit] | None) -> list[Unit]:
    units = [*(target or []), *(targets or [])]
    if not units:
        raise Refused("Say whom the effect is on, with `target` or `targets`.")
    return units


def lasting(rounds: int) -> str:
    return f" for {rounds} round{'s' * (rounds > 1)}" if rounds else ""


def require_save(save: str, dc: int | None) -> None:
    if bool(save) != (dc is not None):
        raise Refused("A saving throw needs both `save` and `dc`.")


def excused(battle: Battle, rule: str, reason: str, unit: Unit) -> bool:
    """A check that the GM calls on a unit that need not make it is not rolled, unless the GM insists."""
    try:
        battle.cx.forbid(rule, reason, unit)
    except Refused:
        battle.cx.tell(rule, reason, unit)
        return True
    return False
