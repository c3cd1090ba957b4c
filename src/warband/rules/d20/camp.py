"""What a roster offers a d20 unit between fights, and the steps that only a roster needs."""

from warband.core.errors import Refused
from warband.core.gm import require_peace
from warband.core.keys import TARGET, UNIT
from warband.core.muster import appoint
from warband.core.system import Offer, Step
from warband.core.units import ACTIVE, DISBANDED, DOWN, FLED, REMOVED
from warband.rules.d20.breakup import break_up
from warband.rules.d20.raising import regroup
from warband.rules.d20.state import LARGEST_SQUAD, Fight, Fighter


def name_leader(fight: Fight, unit: Fighter, target: Fighter) -> None:
    """S16."""
    require_peace(fight, unit)
    if unit.squad and fight.command and not target.commands:
        fight.cx.forbid("S16", f"{target.name} needs the Command feat to lead {unit.name}.", unit)
    appoint(unit, target)
    fight.cx.tell("S16", f"{target.name} now leads {unit.name}.", unit, target)


def disband(fight: Fight, unit: Fighter) -> None:
    """Its members rest and stand down, so that they can be trained again with new recruits."""
    require_peace(fight, unit)
    if not unit.squad:
        raise Refused(f"{unit.name} is not a standing squad.")
    regroup(fight, unit)
    if unit.status == ACTIVE:
        break_up(fight, unit, "S12")
    fight.take_out(unit, REMOVED)


def camp_offers(fight: Fight, unit: Fighter) -> list[Offer]:
    """A broken squad keeps its place on the roster while any of it is left."""
    standing = [fight.fighter(one.id) for one in fight.listed() if one.status in (ACTIVE, FLED)]
    own, offers = {"unit": unit.name}, []
    if unit.status == DISBANDED:
        left = unit.squad and (unit.survived > 0 or any(one.group == unit.name for one in standing))
        return [Offer("Rest and re-form", "recover", own)] if left else []
    if unit.status == DOWN:
        return [Offer("Heal", "heal", {"target": unit.name}, ask=("amount",))]
    if unit.hp < unit.max_hp or unit.survived > 0 or unit.status == FLED:
        offers.append(Offer("Rest and re-form" if unit.squad else "Rest", "recover", own))
    if unit.squad:
        leaders = {one.name: "" for one in standing if one.commands and not one.squad and one.id != unit.leader}
        offers += [Offer("Name a leader", "appoint", own, "target", targets=leaders)] if leaders else []
        offers.append(Offer("Disband", "disband", own))
    elif unit.commands and unit.status == ACTIVE:
        recruits = [one.name for one in standing if not (one.squad or one.pc or one.commands)]
        if recruits:
            keys = {**own, "members": recruits[:LARGEST_SQUAD]}
            offers.append(Offer("Train a squad", "train", keys, ask=("members", "name")))
    return offers


ROSTER_STEPS = (
    Step("appoint", "camp", "Name a squad's leader: the target.", (UNIT, TARGET), name_leader),
    Step("disband", "camp", "Make a squad individuals, to train again with recruits.", (UNIT,), disband),
)
