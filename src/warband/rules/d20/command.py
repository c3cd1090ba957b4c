"""The Command feat's special benefits (C2 to C5)."""

from typing import Final

from librt.vecs import vec

from warband.core.checks import PASS, Check
from warband.core.effects import Effect
from warband.core.errors import Refused
from warband.core.turns import act_next
from warband.core.units import ACTIVE
from warband.rules.d20.actions import permit_standard, use_standard
from warband.rules.d20.leadership import in_radius, radius
from warband.rules.d20.morale import set_fear, take_stock
from warband.rules.d20.numbers import command_value, test
from warband.rules.d20.state import FEARS, PANICKED, Fight, Fighter

COMMAND: Final = Check("command")
COMMAND_DC: Final = 15


def command_check(fight: Fight, commander: Fighter) -> bool:
    bonus = fight.cx.part("command", command_value(fight.cx, commander))
    return test(fight, COMMAND, commander, bonus, COMMAND_DC) >= PASS


def permit_commander(fight: Fight, unit: Fighter) -> None:
    if not fight.command:
        fight.cx.forbid("C6", f"The command rules are off, so {unit.name} gives no commands.", unit)
    if not unit.commands:
        fight.cx.forbid("C1", f"{unit.name} is not a character with the Command feat.", unit)
    permit_standard(fight, unit)
    if unit.fear == PANICKED:
        fight.cx.forbid("M7", f"{unit.name} is panicked, and can only flee.", unit)
    if fight.mapped:
        command_value(fight.cx, unit)  # its radius is about to be measured


def permit_benefit(fight: Fight, unit: Fighter, benefit: str, ally: Fighter | None) -> None:
    cx = fight.cx
    permit_commander(fight, unit)
    if unit.command_used:
        cx.forbid("C2", f"{unit.name} has used Command once in this combat.", unit)
    if benefit == "inspire":
        return
    rule = "C3" if benefit == "seize" else "C4"
    if ally is None or ally.status != ACTIVE or (ally is unit and benefit == "initiative"):
        raise Refused(f"Name a standing ally of {unit.name} as the `target`.", "", unit.name)
    if ally.side != unit.side:
        cx.forbid(rule, f"{ally.name} is no ally of {unit.name}.", unit)
    if not in_radius(fight, unit, ally) or (ally.said_in_command == 0 and ally.leader == unit.id):
        cx.forbid(rule, f"{ally.name} is outside {unit.name}'s command radius of {radius(unit)} ft.", unit)
    if benefit == "initiative" and ally.turned == fight.round:
        cx.forbid(rule, f"{ally.name} has already acted this round.", unit)


def use_command(fight: Fight, unit: Fighter, benefit: str, ally: Fighter | None) -> None:
    cx = fight.cx
    if cx.telling:
        permit_benefit(fight, unit, benefit, ally)
    use_standard(unit)
    if not command_check(fight, unit):
        if cx.telling:
            cx.tell("C2", f"{unit.name} tries to take command of the moment, and fails.", unit)
        return
    unit.command_used = True
    if ally is None or benefit == "inspire":
        inspire(fight, unit)
    elif benefit == "seize":
        ally.reroll = True
        if cx.telling:
            cx.tell("C3", f"{unit.name} gives {ally.name} the advantage: one reroll.", unit, ally)
    else:
        ally.turned = 0
        ally.hastened = True
        act_next(fight, ally)
        if cx.telling:
            cx.tell("C4", f"{unit.name} takes the initiative: {ally.name} acts next.", unit, ally)


def hears(fight: Fight, commander: Fighter, ally: Fighter) -> bool:
    if ally.side != commander.side or ally.status != ACTIVE:
        return False
    return in_radius(fight, commander, ally) and not (ally.said_in_command == 0 and ally.leader == commander.id)


def inspire(fight: Fight, commander: Fighter) -> None:
    if fight.cx.telling:
        fight.cx.tell("C5", f"{commander.name} inspires the troops.", commander)
    for unit in fight.units:
        ally = fight.fighter(unit.id)
        if ally.fear > 0 and hears(fight, commander, ally):
            calm(fight, ally, "C5")
    take_stock(fight)


def calm(fight: Fight, unit: Fighter, rule: str) -> None:
    set_fear(fight, unit, unit.fear - 1)
    if unit.fear == 0 and len(unit.effects) > 0:
        # A timed fear that is already over must not take a later one with it.
        unit.effects = vec[Effect]([effect for effect in unit.effects if effect.name not in FEARS])
    if fight.cx.telling:
        fight.cx.tell(rule, f"{unit.name} is {FEARS[unit.fear]} now.", unit)
