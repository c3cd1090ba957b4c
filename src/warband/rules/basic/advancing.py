"""A squad's XP (B8), and what its levels bring (B6, B7)."""

from warband.core.units import Spec
from warband.rules.basic.numbers import loyalty_known, own_loyalty
from warband.rules.basic.state import Combatant, Fight
from warband.rules.basic.tables import saves_at, to_hit_at, xp_for


def roll_xp(squad: Combatant) -> int:
    """Its spec holds the XP of every row on its grid, so that the dead take their share with them."""
    return int(squad.spec.get("xp", xp_for(squad.level) * len(squad.member_hp)))


def xp_of(squad: Combatant) -> int:
    return roll_xp(squad) * int(squad.members) // len(squad.member_hp)


def xp_next(squad: Combatant) -> int:
    """At level 0, any award will do."""
    return xp_for(squad.level + 1) * int(squad.members)


def as_roll_xp(squad: Combatant, xp: int) -> int:
    """What the spec must hold for the living to have this much."""
    return -(-xp * len(squad.member_hp) // max(1, int(squad.members)))


def settled_loyalty(fight: Fight, squad: Combatant) -> Spec:
    """Its loyalty as a number of its own, which later changes to its level or kit leave alone."""
    return {"loyalty": int(fight.cx.explain("", own_loyalty(fight, squad)))} if loyalty_known(fight, squad) else {}


def with_to_hit(unit: Combatant, to_hit: int) -> Spec:
    """Attacks that have their own bonus move with it."""
    shift = to_hit - int(unit.to_hit)
    changes: Spec = {"to_hit": to_hit}
    for key in ("attacks", "full_attack"):
        if key in unit.spec:
            changes[key] = [{**one, "bonus": one["bonus"] + shift} if "bonus" in one else one for one in unit.spec[key]]
    return changes


def at_level(fight: Fight, squad: Combatant, level: int) -> Spec:
    """The changes to its spec. A kit's numbers follow from the level, and a creature's own move by as much."""
    spec, gained = squad.spec, level - int(squad.level)
    changes: Spec = {"level": level, **settled_loyalty(fight, squad)}
    if "loyalty" in changes and not spec.get("mistreated"):
        changes["loyalty"] = max(0, changes["loyalty"] + gained)
    if "hp" in spec:
        changes["hp"] = max(1, spec["hp"] + gained * fight.armoury.numbers["hp_per_level"])
    if "to_hit" in spec or "attacks" in spec:
        changes.update(with_to_hit(squad, int(squad.to_hit) + to_hit_at(level) - to_hit_at(squad.level)))
    if "saves" in spec:
        earned = saves_at(level, fight.armoury.saves)
        changes["saves"] = {save: min(number, earned[save]) for save, number in spec["saves"].items()}
    return changes
