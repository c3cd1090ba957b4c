"""The one way in which rules reach the world: to roll, to ask and to tell.

With no scribe it rolls from a seeded generator, takes every default and builds no text: a forecast.
With one it takes real dice and choices and keeps each number's parts: the table, and scripts.
Rules build text only under `if cx.telling`.
"""

from typing import Any, Protocol, final

from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64

from warband.core.checks import FAIL, PASS, Check
from warband.core.dice import Dice
from warband.core.effects import stacked
from warband.core.errors import Refused
from warband.core.units import Unit

Barred = dict[Any, Refused]  # picks that a rule forbids, each with its refusal


class Listener(Protocol):
    """What the context needs of `scribe.Scribe`."""

    def part(self, label: str, value: int) -> None: ...
    def explain(self, name: str) -> None: ...
    def again(self) -> None: ...
    def checks(self, check: Check, unit: Unit, bonus: int, dc: int, count: int) -> list[int]: ...
    def rolls(self, purpose: str, unit: Unit, who: str, dice: Dice, bonus: int, count: int) -> list[int]: ...
    def choose(
        self, kind: str, unit: Unit, prompt: str, options: dict[Any, str], defaults: list[Any], rows: list[str]
    ) -> list[Any]: ...
    def choose_about(
        self, about: Unit, kind: str, unit: Unit, prompt: str, options: dict[Any, str], default: Any, barred: Barred
    ) -> Any: ...
    def need(self, unit: Unit, fact: str) -> int: ...
    def forbid(self, refusal: Refused) -> None: ...
    def tell(self, rule: str, text: str, units: list[Unit], secret: str) -> None: ...


@final
class Context:
    def __init__(self) -> None:
        self.rng = Random(0)
        self.scribe: Listener | None = None
        self.telling = False
        self.piloting = False  # the autopilot is playing, so defaults are what it would choose
        # The GM's modifier for this step, and the purposes of the rolls that it is meant for.
        self.gm_modifier: i64 = 0
        self.modified: list[str] = []
        self.overruling = False  # with no scribe: go on past any rule in the way, as odds do
        self.eventful = False
        self.broken: i64 = 0  # failed checks of nerve: morale, loyalty, rout
        self.totals = vec[i64]([0] * 32)

    def listen(self, scribe: Listener | None) -> None:
        self.scribe = scribe
        self.telling = scribe is not None

    def listener(self) -> Listener:
        assert self.scribe is not None
        return self.scribe

    # Sums

    def part(self, label: str, value: i64) -> i64:
        """One named term of the next roll or `explain`. An empty label is a base number, such as the 10 of a DC."""
        if self.telling:
            self.note(label, value)
        return value

    def note(self, label: str, value: i64) -> None:
        """Apart from `part`, so that `part` is small enough to be inlined."""
        self.listener().part(label, value)

    def effects(self, unit: Unit, number: str) -> i64:
        """What the unit's effects add to a number, each as a part."""
        return i64(0) if len(unit.effects) == 0 else self.sum_effects(unit, number)

    def sum_effects(self, unit: Unit, number: str) -> i64:
        total: i64 = 0
        for name, amount in stacked(unit.effects, number):
            total += self.part(name, amount)
        return total

    def explain(self, name: str, value: i64) -> i64:
        """Close the parts so far as the sum of a number that is not rolled, such as a DC. No name drops them."""
        if self.telling:
            self.listener().explain(name)
        return value

    def modifier(self, purpose: str) -> i64:
        """The GM's modifier, as a part. `check` and `roll` add it by themselves."""
        if self.gm_modifier == 0 or purpose not in self.modified:
            return 0
        return self.part("GM", self.gm_modifier)

    # Rolling

    def throw(self, dice: Dice) -> i64:
        total = dice.flat
        for sides in dice.sides:
            total += self.rng.randint(1, sides) if sides > 0 else -self.rng.randint(1, -sides)
        return total

    def check(self, check: Check, unit: Unit, bonus: i64, dc: i64) -> i64:
        """The grade of one check."""
        self.eventful = True
        if self.gm_modifier != 0:
            shift = self.modifier(check.purpose)
            bonus += -shift if check.roll_under else shift
        if self.telling:
            return self.listener().checks(check, unit, bonus, dc, 1)[0]
        return check.grade(self.throw(check.dice), bonus, dc)

    def checks(self, check: Check, unit: Unit, bonus: i64, dc: i64, count: i64) -> i64:
        """How many pass, of several rolled together. Their grades are in `totals` until the next roll."""
        self.eventful = True
        bonus += self.modifier(check.purpose)
        grades = self.room(count)
        told = self.listener().checks(check, unit, bonus, dc, count) if self.telling else None
        passed: i64 = 0
        for index in range(count):
            grades[index] = check.grade(self.throw(check.dice), bonus, dc) if told is None else i64(told[index])
            if grades[index] > FAIL:
                passed += 1
        return passed

    def passes(self, check: Check, unit: Unit, bonus: i64, dc: i64) -> bool:
        return self.check(check, unit, bonus, dc) >= PASS

    def again(self) -> None:
        """The next roll has the same parts as the last."""
        if self.telling:
            self.listener().again()

    def roll(self, purpose: str, unit: Unit, dice: Dice, bonus: i64) -> i64:
        return self.roll_as(unit.name, purpose, unit, dice, bonus)

    def roll_as(self, who: str, purpose: str, unit: Unit, dice: Dice, bonus: i64) -> i64:
        """A total, rolled in the name of the unit's group or side."""
        bonus += self.modifier(purpose)
        if self.telling:
            return self.listener().rolls(purpose, unit, who, dice, bonus, 1)[0]
        return self.throw(dice) + bonus

    def rolls(self, purpose: str, unit: Unit, dice: Dice, bonus: i64, count: i64) -> vec[i64]:
        """Several totals rolled together, one for each hit. Only the first `count` hold, until the next roll."""
        self.eventful = True
        totals = self.room(count)
        told = self.listener().rolls(purpose, unit, unit.name, dice, bonus, count) if self.telling else None
        for index in range(count):
            totals[index] = self.throw(dice) + bonus if told is None else i64(told[index])
        return totals

    def room(self, count: i64) -> vec[i64]:
        if count > len(self.totals):
            self.totals = vec[i64]([0] * count)
        return self.totals

    # Asking

    def choose(self, kind: str, unit: Unit, prompt: str, options: dict[Any, str], default: Any) -> Any:
        """One of `options` (value: label), picked by whoever plays `unit`. Only under `telling`."""
        return self.listener().choose(kind, unit, prompt, options, [default], [""])[0]

    def choose_each(
        self, kind: str, unit: Unit, prompt: str, options: dict[Any, str], defaults: list[Any], rows: list[str]
    ) -> list[Any]:
        """One pick for each row, asked together. Only under `telling`."""
        return self.listener().choose(kind, unit, prompt, options, defaults, rows)

    def known(self, unit: Unit, fact: str, value: i64) -> i64:
        """A unit's number, such as "ac" or "saves.will". A PC who is only a name is asked, and it is remembered."""
        return i64(self.listener().need(unit, fact)) if unit.name_only and self.telling else value

    def forbid(self, rule: str, reason: str, unit: Unit, key: str = "") -> None:
        """Refuse the step under a game rule. Returns only when the GM overrules it."""
        refusal = Refused(reason, rule, unit.name, key)
        if self.scribe is not None:
            self.scribe.forbid(refusal)
        elif not self.overruling:
            raise refusal

    # Telling

    def tell(self, rule: str, text: str, unit: Unit | None = None, other: Unit | None = None, secret: str = "") -> None:
        """A log line that carries the sums since the last one. Only under `telling`.

        Players may read `text`, unless a unit given here is hidden. Hit points left, AC and DCs go in `secret`.
        A line with no text is for the GM alone.
        """
        self.listener().tell(rule, text, [one for one in (unit, other) if one is not None], secret)
