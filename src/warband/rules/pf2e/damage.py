"""From a damage roll to hit points lost: halving or doubling, then immunity, weakness and resistance."""

from typing import Final

from mypy_extensions import i64

from warband.core.context import Context
from warband.rules.pf2e.arms import NO_SAVE, Harm
from warband.rules.pf2e.degrees import DOUBLE, FULL, HALF, NONE, SAVE, after_basic_save
from warband.rules.pf2e.losses import hurt
from warband.rules.pf2e.numbers import SAVE_NAMES, effects_on, save_bonus
from warband.rules.pf2e.state import Creature, Fight

# How damage is spread, as bits.
AIMED: Final = 0
AREA: Final = 1
SPLASH: Final = 2
PHYSICAL: Final = ("bludgeoning", "piercing", "slashing", "bleed")


def roll_harm(cx: Context, unit: Creature, harm: Harm) -> None:
    """Penalties leave at least 1 damage."""
    for index in range(len(harm.dice)):
        bonus = effects_on(cx, unit, "damage") if index == 0 else i64(0)
        least: i64 = 1 if index == 0 and harm.twice_mean > 0 else 0
        harm.rolled[index] = max(least, cx.roll("damage", unit, harm.dice[index], bonus))


def scaled(amount: i64, halves: i64) -> i64:
    return max(1, amount >> 1) if halves == HALF and amount > 0 else amount * halves >> 1


def taken(cx: Context, target: Creature, harm: Harm, halves: i64, extra: i64, spread: i64) -> i64:
    """What the target takes of the last roll. `extra` is added after doubling."""
    rolled: i64 = 0
    for index in range(len(harm.rolled)):
        rolled += cx.part(harm.kinds[index], harm.rolled[index]) if cx.telling else harm.rolled[index]
    total = scaled(rolled, halves)
    cx.part("doubled" if halves == DOUBLE else "halved", total - rolled)
    total += cx.part("critical dice", extra)
    if target.particular or spread & SPLASH:
        total = after_defences(cx, target, by_type(harm, halves, total), spread)
    elif spread == AREA and total > 0:
        total += cx.part("weakness to area", target.area_weakness)
    return cx.explain("Damage", total)


def by_type(harm: Harm, halves: i64, total: i64) -> dict[str, int]:
    """The first part takes what rounding and a critical hit's dice add."""
    amounts: dict[str, int] = {}
    for index, kind in enumerate(harm.kinds):
        amounts[kind] = amounts.get(kind, 0) + (harm.rolled[index] * halves >> 1)
    if harm.kinds:
        amounts[harm.kinds[0]] += total - sum(amounts.values())
    return amounts


def highest(table: dict[str, int], names: list[str]) -> tuple[int, str]:
    return max([(table.get(name, 0), name) for name in names])


def after_defences(cx: Context, target: Creature, amounts: dict[str, int], spread: i64) -> i64:
    """On each part only the highest weakness and resistance count. Those to area or splash count on one part only."""
    felt = {}
    for kind, amount in amounts.items():
        names = [kind, "all", "physical"] if kind in PHYSICAL else [kind, "all"]
        if any(name in target.immunities for name in names):
            cx.part(f"immunity to {kind}", -amount)
        elif amount > 0:
            felt[kind] = names
    if felt and spread != AIMED:
        least = min([(highest(target.weaknesses, names)[0], kind) for kind, names in felt.items()])[1]
        felt[least] += ["area"] * (spread & AREA != 0) + ["splash"] * (spread & SPLASH != 0)
    total: i64 = 0
    for kind, names in felt.items():
        weakness, weak_to = highest(target.weaknesses, names)
        resistance, resists = highest(target.resistances, names)
        hit = amounts[kind] + cx.part(f"weakness to {weak_to}", weakness)
        total += hit + cx.part(f"resistance to {resists}", -min(hit, resistance))
    return total


def save_against(
    fight: Fight, source: Creature | None, target: Creature, harm: Harm, save: i64, dc: i64, spread: i64
) -> None:
    """A basic save against the last roll. P9: a troop saves and is hit once, however much of it is covered."""
    cx = fight.cx
    halves: i64 = FULL
    if save != NO_SAVE:
        degree = cx.check(SAVE, target, save_bonus(fight, target, save), dc)
        halves = after_basic_save(degree)
        if cx.telling:
            text = f"{target.name}, {SAVE_NAMES[save]} save: a {SAVE.outcomes[degree]}."
            cx.tell("P9" if target.troop and spread == AREA else "base", text, target)
    if halves != NONE:
        hurt(fight, source, target, taken(cx, target, harm, halves, 0, spread))
