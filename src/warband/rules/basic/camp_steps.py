"""The steps between fights, and those of them that are book-keeping: XP (B8), pay (B9) and kit (B30)."""

from dataclasses import replace
from typing import Any

from warband.core.errors import Refused
from warband.core.gm import require_peace
from warband.core.keys import Key
from warband.core.system import Step
from warband.core.units import ACTIVE, FLED, NOBODY, REMOVED, WAITING
from warband.rules.basic import advancing, raising
from warband.rules.basic.editing import amend, regeared
from warband.rules.basic.hooks import dawn
from warband.rules.basic.keys import GEAR_KEYS, MOST_COIN, MOST_MEMBERS, MOST_XP
from warband.rules.basic.kits import Loadout
from warband.rules.basic.members import loadout_text
from warband.rules.basic.raising import squad_of
from warband.rules.basic.state import Combatant, Fight
from warband.rules.basic.tables import level_for
from warband.rules.basic.vetting import excuse, vet


def award(fight: Fight, unit: Combatant, xp: int) -> None:
    cx, squad = fight.cx, squad_of(fight, unit)
    total, was = advancing.xp_of(squad) + xp, squad
    level = max(squad.level, level_for(total, squad.members))
    changes = advancing.at_level(fight, squad, level) if level > squad.level else {}
    squad = amend(fight, squad, {**changes, "xp": advancing.as_roll_xp(squad, total)})
    cx.tell("B8", f"{squad.name} gains {xp:,} XP, and has {total:,}.", squad)
    if level > was.level:
        loyalty = f", loyalty {changes['loyalty']}" if "loyalty" in changes else ""
        gains = f"{squad.each_hp} hp a member, {squad.to_hit:+d} to hit{loyalty}"
        cx.tell("B6", f"{squad.name} reaches level {level}: {gains}.", squad)


def credit(unit: Combatant, coin: int) -> None:
    unit.spec = {**unit.spec, "coin": max(-MOST_COIN, min(MOST_COIN, unit.spec.get("coin", 0) + coin))}


def paymaster(fight: Fight, squad: Combatant) -> Combatant | None:
    """Its leader, if Warband keeps their purse. With no `coin`, it is kept on paper."""
    leader = None if squad.leader == NOBODY else fight.combatant(squad.leader)
    return leader if leader is not None and leader.status != REMOVED and "coin" in leader.spec else None


def spend_on(fight: Fight, squad: Combatant, cost: int, rule: str) -> str:
    """Returns a sentence on what is left."""
    leader = paymaster(fight, squad)
    if leader is None or cost == 0:
        return ""
    if cost > leader.spec["coin"]:
        fight.cx.forbid(rule, f"That costs {cost:,}, and {leader.name} has {leader.spec['coin']:,}.", leader)
    credit(leader, -cost)
    return f" {leader.name} has {leader.spec['coin']:,} left."


def pay(fight: Fight, unit: Combatant, periods: int = 1, wage: int | None = None) -> None:
    squad, wage = squad_of(fight, unit), fight.armoury.wage if wage is None else wage
    if not wage:
        raise Refused("No wage is set. Give `wage` here, or once in the campaign's settings.")
    cost = wage * squad.members * periods
    left = spend_on(fight, squad, cost, "B9")
    credit(squad, cost)
    times = f" × {periods}" if periods > 1 else ""
    fight.cx.tell("B9", f"{squad.name} is paid {cost:,}: {squad.members} members × {wage:,}{times}.{left}", squad)


def shares_in(fight: Fight, squad: Combatant) -> int:
    """One for each living PC and squad of its side."""
    living = [one for one in fight.units if one.side == squad.side and one.status in (ACTIVE, WAITING, FLED)]
    return sum(one.pc or one.shapeable for one in living)


def share_treasure(
    fight: Fight, unit: Combatant, treasure: int, shares: int | None = None, leader_too: bool = False
) -> None:
    squad = squad_of(fight, unit)
    shares = shares or shares_in(fight, squad)
    share = treasure // shares
    credit(squad, share)
    fight.cx.tell("B9", f"{squad.name} takes {share:,}: one of {shares} shares of {treasure:,}.", squad)
    if leader_too:
        leader = raising.leader_named(fight, squad)
        credit(leader, share)
        fight.cx.tell("B9", f"{leader.name} takes {share:,} too, and has {leader.spec['coin']:,}.", leader)


def payday(
    fight: Fight,
    unit: Combatant,
    xp: int = 0,
    treasure: int = 0,
    periods: int = 1,
    wage: int | None = None,
    **keys: Any,
) -> None:
    """An adventure's XP, treasure and wages at once. The treasure comes first, so that it can pay the wages."""
    wages = periods > 0 and bool(fight.armoury.wage if wage is None else wage)
    if not (xp or treasure or wages):
        raise Refused("Give some `xp`, `treasure` or a `wage`.")
    if treasure:
        share_treasure(fight, unit, treasure, **keys)
    if wages:
        pay(fight, unit, periods, wage)
    if xp:
        award(fight, unit, xp)


def price_of(fight: Fight, squad: Combatant, old: Loadout, arrows: int) -> int:
    """What it did not have before, for each member. Arrows go by the part of a quiver, and nothing is sold."""
    cx, prices, had, members = fight.cx, fight.armoury.prices, old.pieces(), squad.members
    new = {piece: count for piece, count in squad.kit().pieces().items() if count > had.get(piece, 0)}
    cost = sum(cx.part(piece, prices.get(piece, 0) * count * members) for piece, count in new.items())
    cost += cx.part("arrows", -(-prices.get("quiver", 0) * arrows * members // fight.armoury.numbers["quiver"]))
    return cx.explain("Price", cost)


def equip(
    fight: Fight,
    unit: Combatant,
    restock: bool = False,
    arrows: int | None = None,
    cost: int | None = None,
    **gear: Any,
) -> None:
    squad = squad_of(fight, unit)
    require_peace(fight, squad)
    if not (gear or restock or arrows is not None):
        raise Refused(f"Say what {squad.name} gets: a `kit`, `armor`, `shield`, `weapon`, `quivers` or `restock`.")
    excuse(fight, squad)
    old, had = squad.kit(), squad.arrows
    squad = regeared(fight, squad, gear)
    if arrows is not None or restock or "quivers" in gear:
        squad.arrows = squad.kit().most_arrows if arrows is None else arrows
    vet(fight, squad)
    cost = price_of(fight, squad, old, max(0, squad.arrows - had)) if cost is None else cost
    left = spend_on(fight, squad, cost, "B30")
    stock = f"; {squad.arrows} arrows" if squad.kit().shoots else ""
    load = f"; carrying {squad.kit().carried}" if "carried" in gear else ""
    price = f" It costs {cost:,}.{left}" if cost else ""
    fight.cx.tell("B30", f"{squad.name} has {loadout_text(squad)}{stock}{load}.{price}", squad)


LEADER = Key("unit", "unit", "The leader.", required=True)
SQUAD = Key("unit", "unit", "The squad.", required=True)
XP = Key("xp", "int", "XP for the whole squad.", low=0, high=MOST_XP)
TREASURE_KEYS = (
    Key("treasure", "int", "The whole party's haul, in coin.", low=0, high=MOST_COIN),
    Key("shares", "int", "How many shares; one for each PC and squad if not given.", low=1),
    Key("leader_too", "bool", "Put the leader's own share in their purse too."),
)
PAY_KEYS = (
    Key("periods", "int", "How many periods' wages; 1 if not given.", low=0),
    Key("wage", "int", "One member's pay for a period; the campaign's if not given.", low=0, high=MOST_COIN),
)
EQUIP_KEYS = (
    SQUAD,
    *GEAR_KEYS,
    Key("restock", "bool", "Buy back the arrows that it has shot."),
    Key("arrows", "int", "Or buy up to so many arrows.", low=0, high=10_000),
    Key("cost", "int", "What it all costs; by the campaign's prices if not given.", low=0, high=MOST_COIN),
)
REST_KEYS = (
    Key("unit", "units", "Who rests; the whole party if not given."),
    Key("days", "int", "Days of rest, each healing 1d3; until healed if not given.", low=1),
)
NAME_KEYS = (
    SQUAD,
    Key("names", "names", "Names for its living members, in order.", required=True),
    Key("member", "int", "The row to begin at, counting from 0.", low=0, high=MOST_MEMBERS),
)
MUSTER_KEYS = (LEADER, Key("name", "name", "The squad's name; after its leader if not given."))


def required(key: Key) -> Key:
    return replace(key, required=True)


CAMP_STEPS = (
    Step("payday", "camp", "XP, a treasure share and wages, at once.", (SQUAD, XP, *TREASURE_KEYS, *PAY_KEYS), payday),
    Step("award", "camp", "Give a squad XP.", (SQUAD, required(XP)), award),
    Step(
        "treasure",
        "camp",
        "Give a squad its one share of treasure.",
        (SQUAD, required(TREASURE_KEYS[0]), *TREASURE_KEYS[1:]),
        share_treasure,
    ),
    Step("pay", "camp", "Pay a squad's wages, from its leader's coin.", (SQUAD, *PAY_KEYS), pay),
    Step("setback", "camp", "Check loyalty after an unsuccessful adventure.", (SQUAD,), raising.setback, ("loyalty",)),
    Step("rest", "camp", "Rest and heal, and strike off the dead.", REST_KEYS, raising.rest),
    Step("recruit", "camp", "Look for recruits, once a visit.", (LEADER,), raising.recruit, ("recruit",)),
    Step("muster", "camp", "Make a squad of three or more retainers.", MUSTER_KEYS, raising.muster),
    Step("equip", "camp", "Buy a squad kit or arrows, or load it.", EQUIP_KEYS, equip),
    Step("name", "camp", "Name a squad's members.", NAME_KEYS, raising.name_members),
    Step("new-day", "camp", "Begin a new day, for loyalty checks.", (), dawn),
    Step("new-visit", "camp", "Begin a new visit to a settlement, for recruiting.", (), raising.new_visit),
)
