"""Who rolls and who chooses: the people at the table, or Warband."""

from typing import Any

from warband.core.battle import Battle
from warband.core.errors import Refused
from warband.core.keys import Key
from warband.core.scribe import Asks
from warband.core.units import Unit
from warband.files.schema import Mistake, checked
from warband.game.holding import Holding
from warband.game.stepping import PURPOSES

DICE_KEYS = (
    Key("sides", "names", "Sides that roll real dice; * for everyone."),
    Key("purposes", "names", "Kinds of roll that are made with real dice."),
    Key("units", "names", "Units or groups that roll real dice."),
    Key("except", "names", "Kinds of roll that Warband makes all the same."),
)
KEYS = (
    Key("real_dice", "record", "A roll is asked for when any of these matches.", keys=DICE_KEYS),
    Key("auto_choices", "names", "Kinds of choice that take their default without asking."),
)


def changed(preferences: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Each preference given replaces the old one. Those that are not about asking are a screen's own."""
    merged = {**preferences, **changes}
    try:
        known = checked(KEYS, {key.name: merged.get(key.name) for key in KEYS})
    except Mistake as mistake:
        raise Refused(mistake.cause) from None
    real_dice = {key.name: [] for key in DICE_KEYS} | known.get("real_dice", {})
    return {**merged, "real_dice": real_dice, "auto_choices": known.get("auto_choices", [])}


def asking(preferences: dict[str, Any], battle: Battle, holding: Holding, step: dict[str, Any]) -> Asks:
    """What to ask during this step. A choice that is named after a roll stands in for it, and is asked when it is."""
    real = preferences["real_dice"]
    piloted = step.get("do") == "auto"
    held = holding.holders(battle)

    def belongs_to_player(unit: Unit) -> bool:
        leader = battle.units[unit.leader] if 0 <= unit.leader < len(battle.units) else unit
        return unit.pc or leader.pc or unit.id in held

    def asks(kind: str, purpose: str, unit: Unit) -> bool:
        if piloted and step.get("whole"):
            return False
        if kind == "choice" and purpose not in PURPOSES:
            return purpose not in preferences["auto_choices"] and (not piloted or belongs_to_player(unit))
        sides, units = {"*", unit.spec["side"]}, {unit.name, unit.group}
        if kind == "choice" and holding.rolling:
            return False  # it would stand in for dice that players are waiting to enter
        if held.get(unit.id) in holding.rolling:
            return True
        matches = purpose in real["purposes"] or sides & {*real["sides"]} or units & {*real["units"]}
        return bool(matches) and purpose not in real["except"]

    return asks
