"""Changing a B/X unit: its spec, the rows of its hp grid, and the facts that `set` takes."""

from collections.abc import Collection
from typing import Any

from librt.vecs import vec
from mypy_extensions import i64

from warband.core.editing import revive
from warband.core.errors import Refused
from warband.core.muster import enlisted, find_room, rebuild, unused_names, with_ruling
from warband.core.units import ACTIVE, DOWN, REMOVED, Spec, omitting
from warband.rules import system_named
from warband.rules.basic import advancing
from warband.rules.basic.damage import count_the_cost
from warband.rules.basic.keys import GEAR_KEYS, MOST_MEMBERS, SQUAD_KEYS
from warband.rules.basic.kits import KITS, WEAPONS, displaced
from warband.rules.basic.members import filled, member_names
from warband.rules.basic.numbers import PLAIN_LOYALTY, charm_known
from warband.rules.basic.state import Combatant, Fight
from warband.rules.basic.tables import PIVOT, level_for
from warband.rules.basic.vetting import excuse, followers, vet

Row = tuple[str, int]  # a member's name, or "" for none, and hit points
IMPROVISED = [{"name": "improvised", "damage": WEAPONS["improvised"]["damage"]}]


def ascending(keys: Spec) -> Spec:
    """With THAC0 and descending AC turned round."""
    turned = {new: PIVOT - keys[old] for old, new in (("thac0", "to_hit"), ("dac", "ac")) if old in keys}
    return {**omitting(keys, ("thac0", "dac")), **turned}


def prepared(spec: Spec) -> Spec:
    name = spec["name"]
    if "from" in spec and "hp" in spec:
        spec = omitting(spec, displaced(spec))
    spec = ascending(spec)
    if "squad" not in spec:
        if own := [key.name for key in SQUAD_KEYS if key.name in spec]:
            raise Refused(f"{name} has `{own[0]}`, which is for a squad. Add `squad: 5`, say.", "", name, own[0])
        # An individual retainer's loyalty is its morale.
        return (
            {**omitting(spec, ["loyalty"]), "morale": min(12, max(2, spec["loyalty"]))} if "loyalty" in spec else spec
        )
    for key in ("count", "pc"):
        if spec.get(key):
            raise Refused(f"{name} has both `squad` and `{key}`. Give one of them.", "", name, key)
    if len(spec.get("names", [])) > spec["squad"]:
        raise Refused(f"{name} has {len(spec['names'])} names for {spec['squad']} members.", "", name, "names")
    if len({one.casefold() for one in spec.get("names", [])}) < len(spec.get("names", [])):
        raise Refused(f"Two of {name}'s members have the same name.", "", name, "names")
    return {"level": level_for(spec["xp"], spec["squad"]), **spec} if "xp" in spec else spec


def amend(fight: Fight, unit: Combatant, changes: Spec, dropping: Collection[str] = ()) -> Combatant:
    """The unit that now stands in this one's place."""
    spec = {**omitting(unit.spec, dropping), **changes}
    return fight.combatant(rebuild(system_named(fight.setup["system"]), fight, unit, spec).id)


def rebuilt_squad(old: Combatant, new: Combatant, fresh: Combatant) -> None:
    """Wounds stay as they were, and new rows are unhurt."""
    gained = new.each_hp - old.each_hp
    kept = [max(1, hp + gained) if hp else 0 for hp in old.member_hp[: len(fresh.member_hp)]]
    joining = [0 if old.status == DOWN else hp for hp in fresh.member_hp[len(kept) :]]
    new.member_hp = vec[i64]([*kept, *joining])
    new.recount()
    if len(new.member_hp) != len(old.member_hp):
        new.began = max(new.members, new.began + len(new.member_hp) - len(old.member_hp))
    if old.squad and new.kit().most_arrows != old.kit().most_arrows:
        new.arrows = new.kit().most_arrows


def rows_of(squad: Combatant) -> list[Row]:
    return list(zip(member_names(squad), squad.member_hp, strict=True))


def regrid(fight: Fight, squad: Combatant, rows: list[Row]) -> Combatant:
    """Give a squad these rows. XP is kept per member, so it comes and goes with them (B8)."""
    if len(rows) > MOST_MEMBERS:
        raise Refused(f"A squad has at most {MOST_MEMBERS} members.")
    names = filled([name for name, _ in rows], len(rows))
    if names != member_names(squad):
        xp = advancing.roll_xp(squad) * len(rows) // len(squad.member_hp)
        squad = amend(fight, squad, {"squad": len(rows), "names": names, "xp": xp})
    squad.member_hp = vec[i64]([min(hp, squad.each_hp) for _, hp in rows])
    count_the_cost(fight, squad)
    if squad.status == DOWN and squad.members > 0:
        revive(fight, squad)
    if squad.status == ACTIVE and fight.mapped and len(squad.squares) < squad.area:
        find_room(fight, squad, squad.squares[0])
    return squad


def with_joiners(squad: Combatant, count: int) -> list[Row]:
    """B3: they take the rows of the dead first."""
    rows = rows_of(squad)
    empty = [row for row, (_, hp) in enumerate(rows) if hp == 0][:count]
    joiner = ("", int(squad.each_hp))
    return [joiner if row in empty else own for row, own in enumerate(rows)] + [joiner] * (count - len(empty))


def hire(fight: Fight, leader: Combatant, count: int) -> None:
    """B3: ordinary level 0 retainers."""
    group = f"{leader.name}'s retainer"
    spec = {"side": leader.spec["side"], "group": group, "level": 0, "hp": fight.armoury.numbers["member_hp"]}
    spec |= {"speed": KITS["rabble"]["speed"], "attacks": IMPROVISED}
    spec |= {"morale": PLAIN_LOYALTY + leader.charm} if charm_known(leader) else {}
    for name in unused_names(fight, group, count):
        retainer = enlisted(fight, {"name": name, **spec})
        retainer.leader = leader.id
        if fight.mapped:
            find_room(fight, retainer, leader.squares[0] if len(leader.squares) else fight.grid.square(0, 0))
        if fight.round > 0:
            fight.rules.join_round(fight, retainer)


def overwrite(fight: Fight, unit: Combatant, facts: dict[str, Any]) -> None:
    excuse(fight, unit)
    turned = ascending(facts)
    facts.clear()
    facts |= turned
    if "to_hit" in facts:
        facts |= advancing.with_to_hit(unit, facts["to_hit"]) | turned
    if "retainers" in facts:
        set_retainers(fight, unit, facts.pop("retainers"))
    if unit.squad:
        overwrite_squad(fight, unit, facts)
    elif own := [key for key in ("members", "member_hp", "bows_dropped") if key in facts]:
        raise Refused(f"{unit.name} is no squad, and has no `{own[0]}`.")


def set_retainers(fight: Fight, leader: Combatant, count: int) -> None:
    retainers = followers(fight, leader, False)
    for retainer in retainers[count:]:
        fight.take_out(retainer, REMOVED)
    if count > len(retainers):
        hire(fight, leader, count - len(retainers))
        vet(fight, fight.combatant(len(fight.units) - 1))


def overwrite_squad(fight: Fight, squad: Combatant, facts: dict[str, Any]) -> None:
    if "retreating" in facts.get("conditions", {}):
        set_retreating(fight, squad, bool(facts["conditions"]["retreating"]))
        facts["conditions"] = omitting(facts["conditions"], ["retreating"])
    if "max_hp" in facts:
        squad = amend(fight, squad, {"hp": max(1, facts.pop("max_hp") // len(squad.member_hp))})
    if "mistreated" in facts:
        squad = amend(fight, squad, advancing.settled_loyalty(fight, squad))
    if "xp" in facts and "level" not in facts:
        facts["level"] = max(squad.level, level_for(facts["xp"], max(1, squad.members)))
    if (level := facts.pop("level", squad.level)) != squad.level:
        squad = amend(fight, squad, advancing.at_level(fight, squad, level), ["xp"])
    if (rows := edited_rows(squad, facts)) != rows_of(squad):
        squad = regrid(fight, squad, rows)
    if "xp" in facts:
        facts["xp"] = advancing.as_roll_xp(squad, facts["xp"])
    gear: Spec = {key.name: facts.pop(key.name) for key in GEAR_KEYS if key.name in facts}
    if gear:
        squad = regeared(fight, squad, gear)
    squad.arrows = facts.pop("arrows", squad.arrows)
    squad.dropped = facts.pop("bows_dropped", squad.dropped)
    if not facts:
        with_ruling(fight, squad.spec, lambda: vet(fight, squad))


def set_retreating(fight: Fight, squad: Combatant, retreating: bool) -> None:
    squad.routed, fight.unsettled = retreating, True


def edited_rows(squad: Combatant, facts: dict[str, Any]) -> list[Row]:
    """The grid after `squad`, `members`, `hp`, `member_hp` or `status`, which are taken out of the facts."""
    each, hps = int(squad.each_hp), list(squad.member_hp)
    size = facts.pop("squad", len(hps))
    hps = (hps + [each] * size)[:size]
    if "members" in facts:
        hps = with_members(hps, facts.pop("members"), each)
    if "hp" in facts:
        hps = with_hp(hps, facts.pop("hp"), each)
    hps = facts.pop("member_hp", hps) or [0]
    if facts.get("status") == "down":
        hps = [0] * len(hps)
    elif "status" in facts and not any(hps):
        hps[0] = 1
    return list(zip([*member_names(squad), *[""] * len(hps)], hps, strict=False))


def with_members(hps: list[int], count: int, each: int) -> list[int]:
    """The weakest go first, and the dead come back before any new row is added."""
    hps = hps + [0] * (count - len(hps))
    standing = sorted(range(len(hps)), key=lambda row: -hps[row])[:count]
    return [(hp or each) if row in standing else 0 for row, hp in enumerate(hps)]


def with_hp(hps: list[int], total: int, each: int) -> list[int]:
    """The weakest lose it first, and the healthiest gain it first."""
    hps, change = list(hps), total - sum(hps)
    for row in sorted(range(len(hps)), key=hps.__getitem__, reverse=change > 0):
        step = max(-hps[row], min(each - hps[row], change))
        hps[row], change = hps[row] + step, change - step
    return hps


def regeared(fight: Fight, squad: Combatant, gear: Spec) -> Combatant:
    """Under a new kit, whatever is not named is kept if the kit allows it."""
    old, dropping = squad.kit(), displaced(gear)
    if gear.get("kit", old.name) != old.name:
        kit = fight.armoury.kits[gear["kit"]]
        weapon = gear.get("weapon", old.weapon)
        allowed = {
            "armor": kit["least_armor"] <= old.armor <= kit["most_armor"],
            "weapon": old.weapon in kit["weapons"],
            "shield": kit["shield"] and weapon not in kit.get("two_hands", []),
            "quivers": False,
        }
        dropping += [key for key, kept in allowed.items() if not kept]
    elif "kit" in gear and "kit" in squad.spec:
        dropping = displaced(omitting(gear, ["kit"]))
    own = advancing.settled_loyalty(fight, squad) | {"to_hit": squad.to_hit} if "attacks" in squad.spec else {}
    return amend(fight, squad, own | gear, [*dropping, "arrows"])


def hold_to_settings(squad: Combatant) -> None:
    """A change to the campaign's numbers can leave a member with more hp than it may have."""
    squad.member_hp = vec[i64]([min(hp, squad.each_hp) for hp in squad.member_hp])
    squad.recount()
