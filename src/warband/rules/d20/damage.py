"""Damage, casualties and healing (S10 to S14)."""

from typing import Final

from mypy_extensions import i64

from warband.core.checks import Natural
from warband.core.context import Context
from warband.core.units import ACTIVE, DOWN
from warband.rules.d20.breakup import break_up
from warband.rules.d20.morale import SLAIN_BY_MAGIC, alarm, note_leader, note_losses
from warband.rules.d20.morale_saves import morale_save
from warband.rules.d20.state import SMALLEST_SQUAD, Fight, Fighter

SURVIVAL: Final = Natural("survival", "dies", "lives")


def reduced(cx: Context, target: Fighter, amount: i64, kind: str, physical: bool) -> i64:
    """One hit, after immunity and damage reduction."""
    if len(target.immunities) > 0 and kind in target.immunities:
        return amount + cx.part("immunity", -amount)
    if physical and target.dr > 0:
        return amount + cx.part("DR", -min(amount, target.dr))
    return amount


def hurt(fight: Fight, target: Fighter, amount: i64, critical: bool, magic: bool) -> None:
    """The caller ends its action with `take_stock`."""
    if target.squad:
        hurt_squad(fight, target, amount, critical and not target.lifeless, magic)
        return
    cx = fight.cx
    if target.name_only:
        if cx.telling:
            cx.tell("base", f"{target.name} takes {amount} damage.", target)
        return
    target.hp = max(0, target.hp - amount)
    if cx.telling:
        left = f"{target.hp} of {target.max_hp} hp left." if target.hp > 0 else ""
        cx.tell("base", f"{target.name} takes {amount} damage{'' if left else ' and is down'}.", target, secret=left)
    if target.hp == 0:
        fight.take_out(target, DOWN)
        fight.thinned = True
        note_leader(fight, target)
    elif fight.morale_saves and 2 * target.hp <= target.max_hp and amount > 0:
        if not (target.saved_morale or target.pc or target.fearless):
            target.saved_morale = True
            morale_save(fight, target)


def lose_one_more(squad: Fighter) -> None:
    """S11: the average hp, rounded whichever way removes exactly one member."""
    members = squad.headcount()
    if members > 0:
        squad.hp = min(max(0, squad.hp - squad.hp_of(1)), squad.hp_of(members - 1))


def hurt_squad(fight: Fight, squad: Fighter, amount: i64, critical: bool, magic: bool) -> None:
    before = squad.headcount()
    squad.hp = max(0, squad.hp - amount)
    if critical:
        lose_one_more(squad)
    left = squad.headcount()
    lost = before - left
    squad.fallen += lost
    squad.dying += lost
    if fight.cx.telling:
        extra = ", one of them to the critical hit" if critical and lost > 1 else ""
        losses = f" and loses {lost} member{'s' if lost > 1 else ''}{extra}, leaving {left} standing" if lost else ""
        secret = f"{squad.hp} of {squad.max_hp} hp left."
        fight.cx.tell(
            "S11" if critical else "S10", f"{squad.name} takes {amount} damage{losses}.", squad, secret=secret
        )
    if left < min(before, SMALLEST_SQUAD):
        break_up(fight, squad, "S12")
        return
    note_losses(fight, squad)
    if magic and lost > 0:
        alarm(fight, squad, SLAIN_BY_MAGIC)


def heal_squad(fight: Fight, squad: Fighter, amount: i64) -> None:
    """S13: it tops up those who stand, and raises nobody."""
    healed = min(amount, squad.hp_of(squad.headcount()) - squad.hp) if squad.status == ACTIVE else i64(0)
    squad.hp += healed
    secret = f"It regains {healed}, to {squad.hp} hp{'; healing raises nobody' if healed < amount else ''}."
    fight.cx.tell("S13", f"{squad.name} is healed for {amount}.", squad, secret=secret)


def survival_saves(fight: Fight, squad: Fighter) -> None:
    """S14, and M8."""
    dying = squad.dying
    squad.dying = 0
    if dying == 0 or squad.lifeless:
        return
    cx = fight.cx
    lived = cx.checks(SURVIVAL, squad, cx.part("Fort", squad.saves.get("fort", 0)), 10, dying)
    squad.survived += lived
    if cx.telling:
        cx.tell("S14", f"Of the {dying} fallen in {squad.name}, {lived} survive{'s' if lived == 1 else ''}.", squad)
