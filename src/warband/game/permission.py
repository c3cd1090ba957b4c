"""Which steps and answers are a player's to make."""

from collections.abc import Mapping
from typing import Any

from warband.core.battle import Battle
from warband.core.errors import Refused
from warband.core.muster import find
from warband.core.system import Step
from warband.core.turns import may_join
from warband.core.units import ACTIVE, NOBODY, Unit
from warband.game.answers import Answer, Asked, answer_hint, read_answer
from warband.game.stepping import Order, bound, steps_of, understand
from warband.game.veil import PLAYERS_CHOICES, Veil, listed

# Said whenever the true reason is a secret.
NOT_NOW = "That cannot be done just now. Wait a moment, or ask the GM."
# Any other key is a ruling, such as `force`, `modifier`, `cover` or `frontage`, and so the GM's.
PLAYERS_KEYS = frozenset((
    "unit", "target", "targets", "using", "full", "to", "via", "fit", "origin", "ability", "actions", "what", "after",
    "away", "speed", "benefit", "order", "squads", "group", "amount", "type", "critical", "magic", "source",
    "dice", "totals", "choose",
))  # fmt: skip
# The two of the GM's steps that a player may do for their own unit.
OWN_STEPS = ("next", "damage")


def own_units(veil: Veil, player: str | None, name: str) -> list[Unit]:
    units = find(veil.game.battle, name)
    require_held(veil, player, units)
    return units


def require_held(veil: Veil, player: str | None, units: list[Unit]) -> None:
    if others := [unit.name for unit in units if not veil.holds(player, unit)]:
        raise Refused(f"{others[0]} is not yours to play.")


def open_to_players(step: Step) -> bool:
    return step.who == "unit" or step.name in OWN_STEPS


def has_turn(battle: Battle, unit: Unit) -> bool:
    return battle.acting(unit) or battle.acting(battle.rules.turn_owner(battle, unit)) or may_join(battle, unit)


def acting(veil: Veil) -> list[Unit]:
    return [unit for unit in veil.seen if veil.game.battle.acting(unit)]


def players_step(veil: Veil, player: str, name: str, keys: Mapping[str, Any]) -> tuple[dict[str, Any], list[Unit]]:
    """The step as it will be played, and who does it. It names no unit that the player cannot see."""
    if not (named := steps_of(veil.true.system).get(name)) or not open_to_players(named):
        raise Refused("Only the GM can do that." if named else "There is no such step.")
    order = understand(veil.true.system, name, keys, None)
    if ruling := [key for key in (*order.keys, *order.given) if key not in PLAYERS_KEYS]:
        raise Refused(f"Only the GM can give `{ruling[0]}`.")
    step, battle = order.to_dict(), veil.game.battle
    if order.step.name == "next":
        actors = turn_enders(veil, bool(step.get("group")))
    elif order.step.name == "damage":
        actors = find(battle, step["source"])[:1] if "source" in step else acting(veil)[:1]
        if not actors or not actors[0].name_only:
            raise Refused("A player enters damage only for a character who is only a name, on their turn.")
        step["source"] = actors[0].name
    else:
        actors = [unit for name in listed(step["unit"]) for unit in find(battle, name)]
    require_held(veil, player, actors)
    if idle := [unit.name for unit in actors if not has_turn(battle, unit)]:
        raise Refused(f"It is not {idle[0]}'s turn.")
    return step | spelt_out(veil, order) | own_dice(veil, player, order, actors), actors


def turn_enders(veil: Veil, group: bool) -> list[Unit]:
    units = acting(veil)
    if not units:
        raise Refused("It is not your turn.")
    if group and units[0].band != NOBODY:
        units += [unit for unit in veil.seen if unit.status == ACTIVE and may_join(veil.game.battle, unit)]
    return units


def spelt_out(veil: Veil, order: Order) -> dict[str, Any]:
    """A group's name stands for those of it that can be seen."""
    runs, keys = bound(veil.game.battle, order), dict[str, Any]()
    for key in order.step.keys:
        if key.kind == "units" and key.name in order.keys:
            keys[key.name] = [unit.name for unit in runs[0][key.name]]
        elif key.kind == "unit" and key.name in order.keys:
            if len(runs) == 1 or key.name != "unit":
                keys[key.name] = runs[0][key.name].name
            elif len(runs) != len(find(veil.true.battle, order.keys["unit"])):
                raise Refused(NOT_NOW)
    return keys


def own_dice(veil: Veil, player: str, order: Order, actors: list[Unit]) -> dict[str, Any]:
    """Dice and choices that come with the step are the actor's, so that no enemy's roll can use them."""
    given: dict[str, Any] = {}
    for source in ("dice", "totals", "choose"):
        for purpose, values in order.given.get(source, {}).items():
            if source == "choose" and purpose not in PLAYERS_CHOICES:
                raise Refused(f"Only the GM can choose `{purpose}`.")
            by_unit = values if isinstance(values, dict) else {actors[0].name: values}
            for name, own in by_unit.items():
                given.setdefault(source, {}).setdefault(purpose, {})[own_units(veil, player, name)[0].name] = own
    return given


def players_answer(question: Asked | None, answer: Mapping[str, Any] | str) -> Answer:
    """`question` is as the player sees it."""
    if question is None:
        raise Refused("There is no question for you.")
    read = read_answer(question, answer)
    if read.get("modifier"):
        raise Refused("Only the GM can give a modifier.")
    if ("passed" in read or "outcomes" in read) and "outcomes" not in question:
        raise Refused(f"Give the dice, and Warband will say how it went. {answer_hint(question)}")
    return read


def may_cancel(veil: Veil, pending: dict[str, Any] | None, player: str | None) -> bool:
    question = veil.question(pending, player)
    return bool(pending and question and pending.get("by") == player and not pending["answers"] and not question["log"])
