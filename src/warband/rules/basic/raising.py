"""Making and keeping a squad between fights: recruiting (B2), mustering (B3), setbacks (B14) and rest."""

from warband.core.dice import TWO_D6, parse_dice
from warband.core.errors import Refused
from warband.core.gm import require_peace
from warband.core.muster import enlisted, find_room
from warband.core.scribe import listing
from warband.core.turns import permit_standing
from warband.core.units import ACTIVE, DISBANDED, DOWN, FLED, REMOVED, STATUSES, WAITING
from warband.rules.basic import numbers
from warband.rules.basic.editing import IMPROVISED, hire, prepared, regrid, rows_of, with_joiners
from warband.rules.basic.loyalty import stays_loyal
from warband.rules.basic.members import filled, living, member_names
from warband.rules.basic.state import Combatant, Fight
from warband.rules.basic.tables import SMALLEST_SQUAD
from warband.rules.basic.vetting import followers, vet

ONE_RECRUIT, SEVERAL_RECRUITS = 6, 9
OF_A_CREATURE = ("hp", "ac", "speed", "level", "size", "saves", "attacks", "full_attack", "to_hit", "immunities",
                 "fearless", "notes")  # fmt: skip


def squad_of(fight: Fight, unit: Combatant) -> Combatant:
    """A squad with members left, named by itself or by its leader."""
    squads = [unit] if unit.squad else followers(fight, unit, True)
    if not squads:
        raise Refused(f"{unit.name} is no squad, and leads none.")
    if squads[0].status in (DOWN, DISBANDED):
        raise Refused(f"{squads[0].name} has no members left.")
    return squads[0]


def permit_recruiting(fight: Fight, leader: Combatant) -> None:
    require_peace(fight, leader)
    permit_standing(fight, leader)
    if leader.recruited:
        fight.cx.forbid("B2", f"{leader.name} has already tried to recruit on this visit.", leader)


def leader_named(fight: Fight, unit: Combatant) -> Combatant:
    """A squad stands for its leader."""
    if not unit.squad:
        return unit
    if unit.leader < 0:
        raise Refused(f"{unit.name} has no leader. Give it one with `set`.")
    return fight.combatant(unit.leader)


def recruit(fight: Fight, unit: Combatant) -> None:
    cx, leader = fight.cx, leader_named(fight, unit)
    permit_recruiting(fight, leader)
    squads = followers(fight, leader, True)
    serving = squads[0].members if squads else len(followers(fight, leader, False))
    most, charm = numbers.max_retainers(cx, leader), numbers.charm(cx, leader)
    bonus = cx.part("Cha", charm) + cx.part("squad level", -squads[0].level if squads else 0)
    total = cx.roll("recruit", leader, TWO_D6, bonus)
    found = max(1, 3 + charm) if total >= SEVERAL_RECRUITS else 1 if total >= ONE_RECRUIT else 0
    count = max(0, min(found, most - serving))
    leader.recruited = True
    finds = "nobody" if found == 0 else "one recruit" if found == 1 else f"{found} recruits"
    room = f", and has room for {count or 'none'}" if count < found else ""
    cx.tell("B2", f"{leader.name} finds {finds}{room}.", leader)
    if count and squads:
        squad = regrid(fight, squads[0], with_joiners(squads[0], count))
        cx.tell("B3", f"{squad.name} now has {squad.members} members, at level {squad.level}.", squad)
    elif count:
        hire(fight, leader, count)
        enough = " That is enough for a squad." if serving + count >= SMALLEST_SQUAD else ""
        cx.tell("B3", f"{leader.name} now has {serving + count} in service.{enough}", leader)


def permit_muster(fight: Fight, leader: Combatant) -> list[Combatant]:
    require_peace(fight, leader)
    retainers = followers(fight, leader, False)
    if not retainers:
        raise Refused(f"{leader.name} has no ordinary retainers to make a squad of. Recruit some first.")
    if len(retainers) < SMALLEST_SQUAD:
        reason = f"A squad takes {SMALLEST_SQUAD} retainers, and {leader.name} has {len(retainers)}."
        fight.cx.forbid("B3", reason, leader)
    return retainers


def muster(fight: Fight, unit: Combatant, name: str = "") -> None:
    """B4: recruits become rabble, and creatures keep their own numbers."""
    retainers = permit_muster(fight, unit)
    name = name or f"{unit.name}'s squad"
    for other in fight.listed():
        if other.name == name and not (other.shapeable and other.status in (DOWN, DISBANDED)):
            raise Refused(f"There is already a unit called '{name}'.")
        if other.name == name:
            fight.take_out(other, REMOVED)
    first = retainers[0]
    own = {key: first.spec[key] for key in OF_A_CREATURE if key in first.spec}
    names = filled(
        ["" if one.group and one.name.startswith(one.group) else one.name for one in retainers], len(retainers)
    )
    spec = {"name": name, "side": unit.spec["side"], "squad": len(retainers), "names": names}
    raw = first.spec.get("attacks", IMPROVISED) == IMPROVISED and "ac" not in own
    squad = fight.combatant(enlisted(fight, spec if raw else {**spec, "level": first.level, **own}).id)
    squad.leader = unit.id
    for row, retainer in enumerate(retainers):
        squad.member_hp[row] = max(1, squad.each_hp - (retainer.max_hp - retainer.hp))
        fight.take_out(retainer, REMOVED)
    squad.recount()
    if fight.mapped:
        find_room(fight, squad, first.squares[0])
    vet(fight, squad)
    fight.cx.tell("B3", f"{unit.name} musters {name}, a squad of {squad.members}.", squad, unit)


def setback(fight: Fight, unit: Combatant) -> None:
    """B14."""
    cx, squad = fight.cx, squad_of(fight, unit)
    if stays_loyal(fight, squad):
        cx.tell("B14", f"{squad.name} checks loyalty after a bad adventure, and nobody leaves.", squad)
        return
    cx.tell("B14", f"{squad.name} checks loyalty after a bad adventure, and fails.", squad)
    rows, options = rows_of(squad), living(squad)
    weakest = min(reversed(options), key=lambda row: rows[row][1])
    row = cx.choose("member", squad, f"{squad.name}: who leaves?", options, weakest)
    cx.tell("B14", f"{rows[row][0]} leaves {squad.name}.", squad)
    if squad.members > 1:
        tell_strength(fight, regrid(fight, squad, rows[:row] + rows[row + 1 :]))
    else:
        squad.member_hp[row] = 0
        squad.recount()
        fight.take_out(squad, DISBANDED)


def tell_strength(fight: Fight, squad: Combatant) -> None:
    if squad.members < SMALLEST_SQUAD:
        fight.cx.tell("B5", f"{squad.name} is under strength, with {squad.members}.", squad)


def rest(fight: Fight, unit: list[Combatant] | None = None, days: int = 0) -> None:
    """Those who fled come back, and the dead are struck from the grid. Each day heals 1d3; no `days` heals all."""
    sides = {one.side for one in fight.listed() if one.pc}
    everyone = [fight.combatant(one.id) for one in fight.listed() if one.side in sides or not sides]
    resting = unit or [one for one in everyone if one.status in (ACTIVE, FLED)]
    if not resting:
        raise Refused("There is nobody to rest.")
    require_peace(fight, resting[0])
    for one in resting:
        if one.status not in (ACTIVE, FLED, WAITING):
            raise Refused(f"{one.name} is {STATUSES[one.status]}, and rest will not mend that.")
        if one.status == FLED:
            fight.bring_in(one)
        one.routed, one.passes, before = False, 0, one.hp
        if one.squad:
            rows = [(name, mended(fight, one, hp, one.each_hp, days)) for name, hp in rows_of(one) if hp > 0]
            one = regrid(fight, one, rows)
        else:
            one.hp = mended(fight, one, one.hp, one.max_hp, days)
        regained = f"It regains {one.hp - before} hp." if one.hp > before else ""
        fight.cx.tell("base", f"{one.name} rests.", one, secret=regained)


def mended(fight: Fight, unit: Combatant, hp: int, most: int, days: int) -> int:
    if days == 0 or hp == most:
        return most
    return min(most, hp + fight.cx.roll("healing", unit, parse_dice(f"{days}d3"), 0))


def name_members(fight: Fight, unit: Combatant, names: list[str], member: int | None = None) -> None:
    """The names go to the living, in order, or from the row that is given."""
    squad = squad_of(fight, unit)
    rows, known = [row for row in living(squad) if row >= (member or 0)], member_names(squad)
    if len(names) > len(rows):
        raise Refused(f"That is {len(names)} names, for {len(rows)} of {squad.name}'s members.")
    for row, name in zip(rows, names, strict=False):
        known[row] = name
    squad.spec = prepared({**squad.spec, "names": known})
    fight.cx.tell("B25", f"{squad.name} has {listing(names)} on its roll.", squad)


def new_visit(fight: Fight) -> None:
    for unit in fight.units:
        fight.combatant(unit.id).recruited = False
    fight.cx.tell("B2", "A new visit to a settlement begins: leaders may recruit again.")
