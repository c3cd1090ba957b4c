"""K11: in a skirmish, a troop that is badly hurt or loses its leader may rout."""

from mypy_extensions import i64

from warband.core.checks import CRITICAL, FUMBLE, PASS
from warband.core.units import ACTIVE, FLED
from warband.rules.pf2e.arms import WILL
from warband.rules.pf2e.conditions import EVERY, awake, frighten
from warband.rules.pf2e.degrees import ROUT, level_dc
from warband.rules.pf2e.losses import leave
from warband.rules.pf2e.numbers import save_bonus
from warband.rules.pf2e.state import Creature, Fight


def take_stock(fight: Fight, source: Creature | None) -> None:
    """After a blow: one check for each troop, whatever the blow did to it."""
    if not fight.jolted:
        return
    fight.jolted = False
    routs = (fight.skirmish or fight.always_routs) and not fight.never_routs
    for unit in fight.units:
        troop = fight.creature(unit.id)
        if troop.jolted:
            troop.jolted = False
            if routs and troop.status == ACTIVE and not troop.fearless:
                check_rout(fight, troop, source)


def check_rout(fight: Fight, troop: Creature, source: Creature | None) -> None:
    cx = fight.cx
    level = troop.level if source is None or source.side == troop.side else cx.known(source, "level", source.level)
    rolled = cx.check(ROUT, troop, save_bonus(fight, troop, WILL), level_dc(level))
    degree = min(rolled + 1, CRITICAL) if awake(fight, troop.acts_with) else rolled
    fear: i64 = 0 if degree == CRITICAL or degree == FUMBLE else 1 if degree == PASS else 2
    if cx.telling:
        helped = f", made a {ROUT.outcomes[degree]} by {fight.units[troop.leader].name}" if degree > rolled else ""
        end = "flees the battle" if degree == FUMBLE else f"is frightened {fear}" if fear else "holds"
        text = f"{troop.name} checks for rout: a {ROUT.outcomes[rolled]}{helped}. It {end}."
        cx.tell("K11", text, troop, secret=f"DC {level_dc(level)} is for level {level}.")
    if degree == FUMBLE:
        cx.broken += 1
        leave(fight, troop, FLED)
    else:
        frighten(troop, EVERY, fear)
