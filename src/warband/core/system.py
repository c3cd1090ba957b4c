"""What a game system tells the rest of Warband about itself. The table and the CLI draw their controls from this."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from warband.core.battle import Battle
from warband.core.errors import Refused
from warband.core.keys import FACT_KEYS, UNIT_KEYS, Key
from warband.core.scribe import Scribe, written
from warband.core.sheet import Sheet
from warband.core.units import Spec, Unit

Line = tuple[str, str, str]  # on a card: a label, a value, and the sum behind it or ""


@dataclass(frozen=True)
class Step:
    """`run` takes the battle and the keys that were given. It may return a new battle to stand in its place.

    A "unit" step whose `unit` names a group is run for each of its members, unless that key's kind is "units".
    `modifies` names the purposes of the rolls that the step's `modifier` goes to.
    """

    name: str
    who: Literal["gm", "unit", "camp"]
    help: str
    keys: tuple[Key, ...]
    run: Callable[..., Battle | None]
    modifies: tuple[str, ...] = ()


@dataclass
class Offer:
    """Something that a unit might do now: a step with some keys filled in.

    `pick` is what must still be pointed at: one `target`, several `targets`, a square for `to`, or a corner for
    `origin`. `targets` holds each candidate with why not, or "". `ask` names further keys worth showing.
    """

    label: str
    step: str
    keys: dict[str, Any]
    pick: Literal["", "target", "targets", "to", "origin"] = ""
    why_not: str = ""
    targets: dict[str, str] = field(default_factory=dict)
    ask: tuple[str, ...] = ()


@dataclass
class Card:
    """A unit at a glance."""

    lines: list[Line] = field(default_factory=list)
    turn: str = ""  # what it has left of this turn
    pips: tuple[int, int] | None = None  # members or segments: standing, and at full strength
    grid: list[tuple[str, int, int]] = field(default_factory=list)  # a row a member: name, hp, max hp
    marks: list[int] = field(default_factory=list)  # thresholds on the hp bar
    full_hp: int = 0  # the length of that bar, where it is more than max hp
    tables: list[tuple[str, list[str], list[str]]] = field(default_factory=list)  # title, heads, values
    switches: dict[str, bool] = field(default_factory=dict)  # facts that `set` turns on and off
    radius: int = 0  # of command, in feet
    in_radius: list[str] = field(default_factory=list)


def objection(permit: Callable[..., object], *args: Any) -> str:
    """Why a rule's `permit` function refuses, or ""."""
    try:
        permit(*args)
    except Refused as refusal:
        return str(refusal)
    return ""


def aimed(offer: Offer, targets: Iterable[Unit], why_not: Callable[[Unit], str]) -> Offer:
    """The offer with its candidates, legal ones first. It is legal if any of them is."""
    reasons = {target.name: why_not(target) for target in targets}
    offer.pick = offer.pick or "target"
    offer.targets = dict(sorted(reasons.items(), key=lambda item: bool(item[1])))
    offer.why_not = offer.why_not or next(iter(offer.targets.values()), "There is nobody to aim this at.")
    return offer


def summed(battle: Battle, label: str, number: Callable[[], int], signed: bool = False) -> Line:
    """A card's line for a number that a rule works out from parts."""
    scribe, before = Scribe(battle.cx.rng), battle.cx.scribe
    battle.cx.listen(scribe)
    try:
        value = number()
    finally:
        battle.cx.listen(before)
    parts = scribe.parts or scribe.last_parts
    return label, f"{value:+d}" if signed else str(value), written(parts) if len(parts) > 1 else ""


class System(ABC):
    name: str
    title: str
    modules: dict[str, str]  # each with a line on what it does
    default_modules: tuple[str, ...] = ()
    settings: tuple[Key, ...] = ()  # the first of a setting's choices is its default
    unit_keys: tuple[Key, ...] = UNIT_KEYS
    fact_keys: tuple[Key, ...] = FACT_KEYS
    steps: tuple[Step, ...] = ()
    ties: tuple[str, ...] = ("leader", "carrier")  # a unit's saved fields that name another by id, between fights
    rule_names: dict[str, str]  # each rule id that the log cites, with the rule in a sentence

    @abstractmethod
    def new_battle(self, setup: dict[str, Any]) -> Battle: ...

    @abstractmethod
    def facts(self, battle: Any, unit: Any) -> dict[str, Any]:
        """The unit's facts beyond `facts.common_facts`, which they may replace."""

    @abstractmethod
    def card(self, battle: Any, unit: Any) -> Card: ...

    @abstractmethod
    def offers(self, battle: Any, unit: Any) -> list[Offer]:
        """What the unit might do now, likeliest first, the illegal ones with their reason."""

    @abstractmethod
    def destinations(self, battle: Any, unit: Any, step: str, keys: dict[str, Any]) -> list[list[int]]:
        """Every square that the unit could cover at the end of an offer that picks `to`."""

    def sheet(self, battle: Any, unit: Any) -> Sheet | None:
        """The unit's printed sheet, if it needs more than its card."""
        return None

    @abstractmethod
    def blank_sheet(self, battle: Any) -> Sheet:
        """A sheet to fill in by hand."""

    def turn_step(self, battle: Any, unit: Any) -> str:
        """The step with which the GM would give this unit the turn."""
        return "turn"

    def template(self, battle: Any, unit: Any, keys: dict[str, Any]) -> tuple[list[list[int]], list[str]]:
        """The squares of an offer's area, aimed as `keys` say, and who would be caught."""
        return [], []

    def prepare(self, setup: dict[str, Any], spec: Spec) -> Spec:
        """A unit as written, in the form that the rules read. Raises Refused if it lacks what they need."""
        if "hp" not in spec and not spec.get("pc"):
            raise Refused(f"{spec['name']} needs `hp`, or `pc: true` to be only a name.", "", spec["name"], "hp")
        return spec

    def link(self, battle: Any, unit: Any, named: Callable[[Unit, str], Unit | None]) -> None:  # noqa: B027
        """Tie a unit to the others that its keys name, before it is placed. `named(unit, key)` finds one."""

    def stand(self, battle: Any, unit: Any, keys: dict[str, Any]) -> bool:
        """Place the unit by keys of this system's own. False leaves it to `at` and `squares`."""
        return False

    def whereabouts(self, battle: Any, unit: Any) -> dict[str, Any]:
        """The keys that would place the unit where it stands."""
        if unit.shapeable:
            return {"squares": battle.grid.points(unit.squares)}
        return {"at": [unit.left, unit.top]}

    def vet(self, battle: Any, unit: Any) -> None:  # noqa: B027
        """Forbid a unit, new or edited, that breaks a game rule."""

    def overwrite(self, battle: Any, unit: Any, facts: dict[str, Any]) -> None:  # noqa: B027
        """For `set`: apply, and take out of `facts`, those that this system keeps in its own way."""

    def rebuilt(self, battle: Any, old: Any, new: Any, fresh: Any) -> None:
        """After an edit, `new` has taken over `old`'s state. `fresh` is as the edited spec would begin."""
        if new.spec.get("hp") != old.spec.get("hp") or new.spec.get("squad") != old.spec.get("squad"):
            new.max_hp = fresh.max_hp
            new.hp = fresh.max_hp if old.hp == old.max_hp else min(old.hp, fresh.max_hp)

    def retie(self, battle: Any) -> None:  # noqa: B027
        """Units have been carried in from a roster, or home to it: work out again whatever follows from their ties."""

    def lasting_facts(self, unit: Any) -> tuple[str, ...]:
        """What a fight's summary shows of the unit. The GM can edit those that `set` takes."""
        return ("status", "hp", "conditions")

    def camp_offers(self, battle: Any, unit: Any) -> list[Offer]:
        """What the unit might do between fights, in the order of an evening. `ask` names keys to fill in first."""
        return []

    def settle(self, battle: Any) -> None:  # noqa: B027
        """After every step: raise whatever a GM's edit has brought about."""
