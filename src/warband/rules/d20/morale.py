"""Squad morale (M1 to M8), and the fear that failing it brings.

Whatever would cause a check raises an alarm on the squad. When the action is over, `take_stock` makes one
check for each squad that has any.
"""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from warband.core.checks import PASS, Natural
from warband.core.measure import within
from warband.core.units import ACTIVE, FLED
from warband.rules.d20.breakup import break_up
from warband.rules.d20.leadership import in_command
from warband.rules.d20.numbers import command_value, fear_penalty, test
from warband.rules.d20.state import FEARS, PANICKED, Fight, Fighter

MORALE: Final = Natural("morale")
NEARBY_PACES: Final = 21  # 50 ft

# Alarms. All but the last two cause a check; those only raise its DC.
CALLED: Final = 1
LOSSES: Final = 2
FIRST_CAVALRY: Final = 4
LEADERLESS: Final = 8
MAGIC: Final = 16
NEARBY: Final = 32
CAUSES: Final = 63
CAVALRY: Final = 64
SLAIN_BY_MAGIC: Final = 128
CAUSE_NAMES: Final = {LOSSES: "its losses", FIRST_CAVALRY: "cavalry", LEADERLESS: "being out of command",
                      MAGIC: "magic", NEARBY: "a failure nearby"}  # fmt: skip


def alarm(fight: Fight, squad: Fighter, cause: i64) -> None:
    if squad.alarm == 0:
        fight.alarmed = append(fight.alarmed, squad.id)
    squad.alarm |= cause


def loss_band(squad: Fighter) -> i64:
    """M3: 1 from 10% lost, 2 from 25%, 3 from 50%."""
    lost = squad.base_hp - squad.hp
    return (
        3 if 2 * lost >= squad.base_hp else 2 if 4 * lost >= squad.base_hp else 1 if 10 * lost >= squad.base_hp else 0
    )


def note_losses(fight: Fight, squad: Fighter) -> None:
    band = loss_band(squad)
    if band > squad.band_checked:
        squad.band_checked = band
        alarm(fight, squad, LOSSES)


def note_attack(fight: Fight, squad: Fighter, attacker: Fighter | None, magic: bool) -> None:
    if magic:
        alarm(fight, squad, MAGIC)
    if attacker is None:
        return
    if attacker.id not in squad.attackers:
        squad.attackers = append(squad.attackers[:], attacker.id)
    if attacker.mounted and not squad.mounted:
        alarm(fight, squad, CAVALRY if squad.met_cavalry else CAVALRY | FIRST_CAVALRY)
        squad.met_cavalry = True


def note_command(fight: Fight, squad: Fighter) -> None:
    held = in_command(fight, squad)
    if squad.commanded and not held and fight.round > 0:
        alarm(fight, squad, LEADERLESS)
    squad.commanded = held


def note_leader(fight: Fight, leader: Fighter) -> None:
    """After a leader has moved or fallen."""
    if fight.command and leader.commands:
        for unit in fight.units:
            if unit.leader == leader.id and unit.shapeable and unit.status == ACTIVE:
                note_command(fight, fight.fighter(unit.id))


def morale_bonus(fight: Fight, squad: Fighter) -> i64:
    """M1."""
    cx = fight.cx
    bonus = cx.part("Will", squad.will) + cx.part("BAB", squad.bab) + cx.part("shields", 2 if squad.shield else 0)
    if in_command(fight, squad):
        bonus += cx.part("command", command_value(cx, fight.fighter(squad.leader)))
    effects = cx.effects(squad, "morale") + cx.effects(squad, "will") + cx.effects(squad, "saves")
    return bonus + fear_penalty(cx, squad) + effects


def faces_cavalry(fight: Fight, squad: Fighter) -> bool:
    if fight.cavalry and not squad.mounted:
        for other in fight.units:
            if squad.opposes(other) and fight.fighter(other.id).mounted and fight.adjacent(squad, other):
                return True
    return False


def morale_dc(fight: Fight, squad: Fighter, alarms: i64) -> i64:
    """M3."""
    cx = fight.cx
    dc = cx.part("", 10) + cx.part("losses", 3 * max(0, loss_band(squad) - 1))
    if alarms & CAVALRY or faces_cavalry(fight, squad):
        dc += cx.part("cavalry", 2)
    if fight.command and not in_command(fight, squad):
        dc += cx.part("out of command", 2)
    if alarms & NEARBY:
        dc += cx.part("failure nearby", 2)
    if alarms & MAGIC:
        dc += cx.part("magic", 2)
    if alarms & SLAIN_BY_MAGIC:
        dc += cx.part("killed by magic", 4)
    return dc


def take_stock(fight: Fight) -> None:
    """M2 and M4: one check for each alarmed squad, and once each for those that a failure reaches."""
    if len(fight.alarmed) == 0:
        return
    modifier = fight.cx.gm_modifier
    index: i64 = 0
    while index < len(fight.alarmed):
        squad = fight.fighter(fight.alarmed[index])
        index += 1
        alarms = squad.alarm
        squad.alarm = 0
        if alarms & CAUSES and squad.status == ACTIVE and not squad.fearless and squad.chain != fight.chain:
            squad.chain = fight.chain
            # The GM's modifier is for the squads that the step is about, not for those that a failure reaches.
            fight.cx.gm_modifier = i64(0) if alarms == NEARBY else modifier
            check_morale(fight, squad, alarms)
    fight.cx.gm_modifier = modifier
    fight.alarmed = vec[i64]()
    fight.chain += 1


def check_morale(fight: Fight, squad: Fighter, alarms: i64) -> None:
    cx = fight.cx
    dc = cx.explain("DC", morale_dc(fight, squad, alarms))
    held = test(fight, MORALE, squad, morale_bonus(fight, squad), dc) >= PASS
    if cx.telling:
        causes = " and ".join([name for cause, name in CAUSE_NAMES.items() if alarms & cause])
        result = "holds" if held else f"fails, and is {FEARS[squad.fear + 1]}"
        cx.tell(
            "M2" if held else "M5",
            f"{squad.name} checks morale{f' for {causes}' if causes else ''}: it {result}.",
            squad,
        )
    if not held:
        cx.broken += 1
        spread(fight, squad)
        set_fear(fight, squad, squad.fear + 1)


def spread(fight: Fight, failed: Fighter) -> None:
    near: list[Fighter] = []
    for unit in fight.units:
        if unit.shapeable and unit.side == failed.side and unit.status == ACTIVE and not unit.fearless:
            squad = fight.fighter(unit.id)
            if squad.chain != fight.chain and (not fight.mapped or within(fight.grid, failed, squad, NEARBY_PACES)):
                near.append(squad)
    if near and fight.cx.telling and not fight.mapped:
        names = [squad.name for squad in near]
        prompt = f"Who is within 50 ft of {failed.name}?"
        said = fight.cx.choose_each("near", failed, prompt, {True: "Near", False: "Far"}, [True] * len(near), names)
        near = [squad for squad, is_near in zip(near, said, strict=True) if is_near]
    for squad in near:
        alarm(fight, squad, NEARBY)


def set_fear(fight: Fight, unit: Fighter, grade: i64) -> None:
    """M7: a panicked squad is a squad no more."""
    unit.fear = min(max(grade, 0), PANICKED)
    if unit.routed != (unit.fear == PANICKED):
        unit.routed = unit.fear == PANICKED
        fight.unsettled = True
        note_leader(fight, unit)
    if unit.routed and unit.squad and unit.status == ACTIVE:
        break_up(fight, unit, "M7")


def flee(fight: Fight, unit: Fighter) -> None:
    fight.take_out(unit, FLED)
    fight.thinned = True
    note_leader(fight, unit)
