"""What a Pathfinder unit must be, as it is written and once it stands among the others."""

from warband.core.errors import Refused
from warband.core.units import NOBODY, Spec
from warband.rules.pf2e.arms import MOST_ABILITIES
from warband.rules.pf2e.state import Creature, Fight

MASTERS = ("minion_of", "mount_of")


def fault_in(ability: Spec) -> str:
    if ("save" in ability) != ("dc" in ability):
        return "needs both `save` and `dc`"
    if sum(key in ability for key in ("damage", "steps", "strides")) > 1:
        return "takes only one of `damage`, `steps` and `strides`"
    if ability.get("shape", "single") != "single" and "size" not in ability:
        return f"needs the `size` of its {ability['shape']}, in feet"
    if ability.get("shape") == "burst" and "range" not in ability:
        return "needs the `range` of its burst, in feet"
    if "size" in ability and "shape" not in ability:
        return "has a `size`, and needs its `shape`"
    return ""


def with_abilities(spec: Spec) -> Spec:
    """An ability that neither hurts nor moves is the GM's to play, so it also stands among the notes."""
    name, notes = spec["name"], spec.get("notes", [])
    if len(spec["abilities"]) > MOST_ABILITIES:
        raise Refused(f"{name} has more than {MOST_ABILITIES} abilities.", "", name, "abilities")
    for ability in spec["abilities"]:
        if fault := fault_in(ability):
            raise Refused(f"{name}'s {ability['name']} {fault}.", "", name, "abilities")
        played = any(key in ability for key in ("damage", "steps", "strides"))
        if not played and all(note.get("name") != ability["name"] for note in notes):
            notes = [*notes, {"name": ability["name"], "text": "It spends its actions, and the GM enters the result."}]
    return {**spec, "notes": notes} if notes else spec


def prepared(spec: Spec) -> Spec:
    name, troop = spec["name"], spec.get("troop")
    if troop and "hp" not in spec:
        raise Refused(f"{name} is a troop, and needs `hp`.", "", name, "hp")
    for key in ("thresholds", "segments"):
        if key in spec and not troop:
            raise Refused(f"{name} has `{key}`, which only a troop has. Add `troop: true`.", "", name, key)
    if (pair := spec.get("thresholds")) and not (len(pair) == 2 and spec["hp"] > pair[0] > pair[1] > 0):
        reason = f"{name}'s thresholds must be two numbers under its {spec['hp']} hp, the higher first, not {pair}."
        raise Refused(reason, "", name, "thresholds")
    if masters := [key for key in MASTERS if key in spec]:
        if troop or len(masters) > 1:
            raise Refused(f"{name} can be only one of a troop, a minion and a mount.", "", name, masters[0])
    return with_abilities(spec) if "abilities" in spec else spec


def vet(fight: Fight, unit: Creature) -> None:
    if fight.mapped and unit.carries and len(unit.squares) == 0:
        raise Refused(f"{unit.name} has no place on the map. Give it `at: [x, y]`.", "", unit.name, "name")
    leader = fight.creature(unit.leader) if unit.troop and unit.leader != NOBODY and unit.holds() else None
    if leader and leader.leads not in (NOBODY, unit.id):
        reason = f"{leader.name} already leads {fight.units[leader.leads].name}, and shares only one troop's space."
        fight.cx.forbid("K1", reason, unit, "leader")
