"""Running one step on a battle: checking its keys, finding the units it names, and calling its rule."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from warband.core.battle import Battle
from warband.core.errors import Refused, suggest
from warband.core.gm import common_steps
from warband.core.keys import Key
from warband.core.muster import find
from warband.core.system import Step, System
from warband.core.turns import join_turn, may_join
from warband.core.units import ACTIVE, Unit
from warband.files.document import plain_key
from warband.files.encounter import read_unit
from warband.files.schema import Mistake, as_int, as_list, as_word, checked

PURPOSES = ("initiative", "attack", "confirm", "defend", "damage", "save", "check", "command", "morale", "loyalty",
            "rout", "survival", "recruit", "healing")  # fmt: skip
# What any step may come with.
GIVEN_KEYS = (
    Key("dice", "spec", "Real dice: faces by purpose, or by purpose and unit."),
    Key("totals", "spec", "The same, as totals."),
    Key("choose", "spec", "Answers to what a rule asks."),
    Key("force", "bool", "Overrule any game rule in the way."),
    Key("modifier", "int", "The GM's modifier to its check or attack."),
)


@cache
def steps_of(system: System) -> dict[str, Step]:
    return {step.name: step for step in (*common_steps(system), *system.steps)}


@dataclass(frozen=True)
class Order:
    """A step as it was asked for, checked: its own `keys`, and what it was `given` besides."""

    step: Step
    keys: dict[str, Any]
    given: dict[str, Any]

    def to_dict(self) -> dict[str, Any]:
        return {"do": self.step.name, **self.keys, **self.given}


def understand(system: System, name: str, written: Mapping[str, Any], folder: Path | None) -> Order:
    steps = steps_of(system)
    step = steps.get(plain_key(name).replace("_", "-"))
    if step is None:
        raise Refused(f"There is no step '{name}' in {system.name}.{suggest(str(name), steps)}")
    try:
        keys = checked((*step.keys, *GIVEN_KEYS), written)
        for key in step.keys:
            if key.kind == "spec" and key.name in keys:
                keys[key.name] = read_unit(system, keys[key.name], folder)
    except Mistake as mistake:
        who = f" for {written['unit']}" if isinstance(written.get("unit"), str) else ""
        raise Refused(f"{step.name}{who}: {mistake.cause}") from None
    given = {key.name: keys.pop(key.name) for key in GIVEN_KEYS if key.name in keys}
    for source in ("dice", "totals", "choose"):
        if source in given:
            given[source] = by_purpose(source, given[source])
    return Order(step, keys, given)


def by_purpose(source: str, written: Any) -> dict[str, Any]:
    def values(listed: Any) -> Any:
        if isinstance(listed, Mapping):
            return {str(name): values(each) for name, each in listed.items()}
        return [choice(one) if source == "choose" else as_int(-10_000, 1_000_000, one) for one in as_list(listed)]

    if not isinstance(written, Mapping):
        raise Refused(f"`{source}` should be a mapping, such as {{attack: [12]}}.")
    try:
        known = () if source == "choose" else PURPOSES
        return {as_word(known, purpose): values(listed) for purpose, listed in written.items() if listed is not None}
    except ValueError as error:
        raise Refused(f"In `{source}`, an entry {error}".rstrip(".") + ("" if "?" in str(error) else ".")) from None


def choice(value: Any) -> Any:
    """A script's scalars are all text."""
    if not isinstance(value, str):
        return value
    return {"true": True, "yes": True, "false": False, "no": False}.get(
        value.casefold(), int(value) if value.isdecimal() else value
    )


def bound(battle: Battle, order: Order) -> list[dict[str, Any]]:
    """The step's keys with units in place of names: once for each unit that it is run for."""
    keys = dict(order.keys)
    each: tuple[str, list[Unit]] | None = None
    for key in order.step.keys:
        if key.name not in keys:
            continue
        if key.kind == "units":
            keys[key.name] = list({unit.id: unit for name in keys[key.name] for unit in find(battle, name)}.values())
        elif key.kind == "unit":
            units = find(battle, keys[key.name])
            keys[key.name] = units[0]
            if key.name == "unit" and len(units) > 1:
                # Where only some of a group have the turn, as in a phase, its name means them.
                due = [one for one in units if battle.acting(one) or may_join(battle, one)]
                each = key.name, due if due and order.step.who == "unit" else units
    return [{**keys, each[0]: unit} for unit in each[1]] if each else [keys]


def perform(battle: Battle, order: Order, runs: list[dict[str, Any]]) -> Battle:
    """A group does the step as far as its members can; it is refused only if none can."""
    cx = battle.cx
    cx.gm_modifier, cx.modified = order.given.get("modifier", 0), list(order.step.modifies)
    refusals = []
    for keys in runs:
        actors = keys.get("unit") if order.step.who == "unit" else []
        actors = [actors] if isinstance(actors, Unit) else actors or []
        for actor in actors:
            if actor.status == ACTIVE and may_join(battle, actor):
                join_turn(battle, actor)
        targets = keys.get("target")
        if keys is not runs[0] and isinstance(targets, list) and all(one.status != ACTIVE for one in targets):
            continue  # its fellows have already felled them, and it keeps its action
        cx.eventful = False
        try:
            battle = order.step.run(battle, **keys) or battle
        except Refused as refusal:
            # A rule refuses before it changes anything. Any other refusal drops the whole step.
            if len(runs) == 1 or not refusal.rule or cx.eventful:
                raise
            refusals.append(refusal)
    if len(refusals) == len(runs):
        raise refusals[0]
    for passed_over in refusals if cx.telling else []:
        cx.tell(passed_over.rule, "", secret=passed_over.reason)
    return battle
