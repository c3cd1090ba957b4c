"""A d20 unit as it is written or edited: its form, its prerequisites, and the facts that `set` takes."""

from typing import Any

from warband.core.errors import Refused
from warband.core.gm import require_attacks
from warband.core.units import ACTIVE, NOBODY, Spec, omitting
from warband.rules.d20.averages import members_of
from warband.rules.d20.breakup import break_up
from warband.rules.d20.effect_steps import end_fear
from warband.rules.d20.keys import OF_A_MEMBER
from warband.rules.d20.morale import loss_band, set_fear
from warband.rules.d20.orders import receive
from warband.rules.d20.raising import permit_size
from warband.rules.d20.ratings import score
from warband.rules.d20.state import FEARS, MEASURED, NO_ORDER, ORDERS, SMALLEST_SQUAD, Fight, Fighter


def prepared_squad(setup: dict[str, Any], spec: Spec) -> Spec:
    name = spec["name"]
    if "members" in spec:
        spec = {"squad": len(spec["members"]), **spec}
        if len(spec["members"]) > spec["squad"] or not spec["squad"]:
            reason = f"{name} lists {len(spec['members'])} members, for a squad of {spec['squad']}."
            raise Refused(reason, "", name, "members")
    if not all("hp" in member for member in members_of(spec)):
        raise Refused(f"{name} needs `hp`, for one member.", "", name, "hp")
    if "count" in spec:
        raise Refused(f"{name} has both `squad` and `count`. Give one of them.", "", name, "count")
    if "squads" in setup["rules"]:
        return spec
    # C6: with squads off, a squad is so many individuals.
    alone = omitting(spec, ("squad", "members"))
    return {**alone, "count": spec["squad"], "each": spec.get("members", [])}


def vet(fight: Fight, unit: Fighter) -> None:
    cx, spec = fight.cx, unit.spec
    if fight.command and "command" in spec.get("feats", []) and not unit.name_only:
        if unit.bab < 1:
            cx.forbid("C1", f"{unit.name} needs BAB +1 for the Command feat, and has {unit.bab:+d}.", unit, "feats")
        if (cha := score(spec, "cha")) < 12:
            cx.forbid("C1", f"{unit.name} needs Cha 12 for the Command feat, and has {cha}.", unit, "feats")
    if not unit.squad:
        return
    permit_size(fight, unit, unit.strength)
    if unit.pc:
        cx.forbid("S1", f"{unit.name} is marked `pc`, and a squad is of NPCs.", unit, "pc")
    if fight.command and unit.leader >= 0 and not (leader := fight.fighter(unit.leader)).commands:
        cx.forbid("S16", f"{leader.name} needs the Command feat to lead {unit.name}.", unit, "leader")


def overwrite(fight: Fight, unit: Fighter, facts: dict[str, Any]) -> None:
    if "in_command" in facts:
        unit.said_in_command = {"true": 1, "false": 0, "auto": MEASURED}[facts.pop("in_command")]
    for name in FEARS[1:]:
        if (value := facts.get("conditions", {}).get(name)) is not None:
            facts["conditions"] = omitting(facts["conditions"], [name])
            if value:
                set_fear(fight, unit, FEARS.index(name))
            elif FEARS[unit.fear] == name:
                end_fear(fight, unit)
    if unit.squad:
        overwrite_squad(fight, unit, facts)
    elif own := [key for key in ("members", "survived", "order", "attack_value") if key in facts]:
        raise Refused(f"{unit.name} is no squad, and has no `{own[0]}`.")


def overwrite_squad(fight: Fight, squad: Fighter, facts: dict[str, Any]) -> None:
    if (order := facts.pop("order", None)) is not None:
        receive(squad, NO_ORDER if order == "none" else ORDERS.index(order), NOBODY)
        squad.order_live = order != "none" and fight.acting(squad)
        squad.order_due = order != "none" and not squad.order_live
    if (value := facts.pop("attack_value", None)) is not None:
        require_attacks(squad, squad.arms)
        shift = value - 10 - squad.arms[0].bonus
        facts["attacks"] = [{**arm.spec, "bonus": arm.bonus + shift} for arm in squad.arms]
    if "max_hp" in facts:
        facts["max_hp"] = max(1, facts["max_hp"] // squad.strength)
    if "members" in squad.spec:
        # What the GM sets holds for every member.
        alike = {"hp" if key == "max_hp" else key for key in facts if key != "hp"} & set(OF_A_MEMBER)
        members = [{key: own[key] for key in own if key not in alike} for own in squad.spec["members"]]
        squad.spec = {**squad.spec, "members": members[: facts.get("squad")]}
    if "members" in facts:
        facts["hp"] = squad.hp_of(facts.pop("members"))
    if "hp" in facts:
        before, squad.hp = squad.headcount(), facts.pop("hp")
        lost = before - squad.headcount()
        squad.fallen, squad.dying = max(0, squad.fallen + lost), max(0, squad.dying + lost)
        squad.max_hp, squad.base_hp = max(squad.max_hp, squad.hp), max(squad.base_hp, squad.hp)
        squad.band_checked = loss_band(squad)
        if squad.status == ACTIVE and squad.headcount() < min(before, SMALLEST_SQUAD):
            break_up(fight, squad, "S12")
        elif squad.hp > 0 and before == 0:
            facts.setdefault("status", "active")
    squad.survived = min(facts.pop("survived", squad.survived), squad.fallen)
