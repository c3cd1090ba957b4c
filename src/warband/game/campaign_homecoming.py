"""The end of a fight, written back to the roster."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from warband.core.errors import Refused, suggest
from warband.core.scribe import listing
from warband.core.snapshot import dump
from warband.core.units import ACTIVE, DISBANDED, DOWN, FLED, MOST_UNITS, NOBODY, REMOVED, STATUSES, WAITING, Unit
from warband.game.campaign_carrying import Record, assembled, carried, on_loan, outcome_of
from warband.game.campaign_roster import HOMECOMING, RECALL, Fights, title
from warband.game.game import Game, Outcome

Edits = Mapping[str, Mapping[str, Any]]
LABELS = {"hp": "hp", "max_hp": "max hp", "member_hp": "hp each", "xp": "XP"}


def worded(value: Any) -> str:
    if isinstance(value, dict):
        value = [f"{name} {number}" if number > 1 else name for name, number in value.items()]
    return (" ".join(map(str, value)) or "none") if isinstance(value, list) else str(value)


@dataclass(frozen=True)
class Fate:
    """What a fight has done to one unit. `before` is None for a unit that was not on the roster.

    `name` is as in the fight, and `keep` says whether it is on the roster afterwards.
    """

    name: str
    keep: bool
    before: dict[str, Any] | None
    after: dict[str, Any]
    note: str = ""

    @property
    def changes(self) -> list[str]:
        """For a newcomer, how it stands."""
        told = []
        for fact, value in self.after.items():
            label = f"{LABELS.get(fact, fact.replace('_', ' '))} " * (fact != "status")
            if self.before is None and value and value != STATUSES[ACTIVE]:
                told.append(f"{label}{worded(value)}")
            elif self.before and self.before.get(fact, value) != value:
                told.append(f"{label}{worded(self.before[fact])} → {worded(value)}")
        return told

    def __str__(self) -> str:
        if not self.keep:
            return f"{self.name} {'leaves' if self.before else 'does not join'} the roster."
        news = ", ".join(filter(None, [*self.changes, self.note]))
        if self.before is None:
            return f"{self.name} joins the roster{news and f': {news}'}."
        return f"{self.name}: {news or 'no change'}."


def open_fight(camp: Game, fights: Fights, fight: Game, tag: str) -> dict[str, Any]:
    if tag not in fights:
        name, campaign = title(fight.battle.setup.get("name")), camp.battle.setup["name"]
        raise Refused(f"Nobody of {campaign} is away in {name}. A fight is written back only once.")
    return fights[tag]


def ending(fight: Game) -> Outcome | None:
    """The step that ends the fight, unless there is nothing left to end."""
    outcome = fight.rehearse("end", {})
    return outcome if fight.battle.round > 0 or outcome.snapshot["units"] != dump(fight.battle)["units"] else None


def ended(fight: Game) -> Game:
    outcome = ending(fight)
    return Game(outcome.snapshot if outcome else fight.snapshot, fight.seed)


class Homecoming:
    """A fight as it will come home. `edits` has, by a unit's name, facts to `set` and whether to `keep` it."""

    def __init__(self, camp: Game, fights: Fights, fight: Game, tag: str, edits: Edits) -> None:
        self.camp, self.fights, self.tag = camp, fights, tag
        self.terms = open_fight(camp, fights, fight, tag)
        self.title = title(fight.battle.setup.get("name"))
        self.lent = on_loan(fight, self.terms["lent"])
        self.field = ended(fight)
        self.notes: dict[int, str] = {}
        self.renamed: dict[str, str] = {}
        self.gather(fight)
        self.kept = {unit.id: self.stays(unit) for unit in self.party()}
        self.amend(edits)

    def gather(self, fight: Game) -> None:
        """Those who fled, never arrived, or were taken off the table by the GM all come home."""
        statuses = {
            int(part): sides[0]["status"]
            for entry in fight.entries[: fight.cursor]
            if entry.result.step["do"] == "remove"
            for part, sides in entry.change.items()
            if part.isdigit() and sides[0] and sides[1].get("status") == REMOVED
        }
        snapshot = dump(self.field.battle)
        for index, record in enumerate(snapshot["units"]):
            if index in self.lent and record["status"] == REMOVED:
                record["status"] = statuses.get(index, REMOVED)
            if record["status"] == FLED:
                self.notes[index] = "fled, and came back"
            if record["status"] in (FLED, WAITING):
                record["status"] = ACTIVE
            record["squares"] = []
        self.field = Game({**snapshot, "setup": snapshot["setup"] | {"terrain": []}}, fight.seed)

    def party(self) -> list[Unit]:
        units = self.field.battle.units
        friends = [unit for unit in units if unit.spec["side"] == self.terms["side"] and unit.status != REMOVED]
        return [unit for unit in units if unit.id in self.lent or unit in friends]

    def stays(self, unit: Unit) -> bool:
        """A new unit stays if it came of the roster's own, or if it is one of the survivors who begin a campaign."""
        if unit.id in self.lent:
            return unit.status != REMOVED
        units = self.field.battle.units
        # A broken squad may form again.
        alive = unit.shapeable if unit.status == DISBANDED else unit.status != DOWN or unit.pc
        parent = next((one for one in units if one.name == unit.group and one.status != REMOVED), None)
        kin = parent.id in self.lent if parent else unit.shapeable or unit.leader in self.lent
        return alive and unit.id >= self.terms["since"] and (kin or not self.terms["lent"])

    def amend(self, edits: Edits) -> None:
        named = {unit.name: unit.id for unit in self.party() if unit.status != REMOVED}
        for name, edit in edits.items():
            if name not in named:
                raise Refused(f"There is no '{name}' among those who come home.{suggest(name, named)}")
            facts = dict(edit)
            self.kept[named[name]] = bool(facts.pop("keep", self.kept[named[name]]))
            if facts:
                self.field = ended(self.field.after("set", **{**facts, "unit": name, "force": True}))
        self.kept = {unit.id: self.kept.get(unit.id, self.stays(unit)) for unit in self.party()}

    def summary(self) -> list[Fate]:
        def lasting(game: Game, unit: Unit) -> dict[str, Any]:
            facts = states[game is self.field].get(unit.name, {}) | {"status": STATUSES[unit.status]}
            return {fact: facts[fact] for fact in game.system.lasting_facts(unit) if facts.get(fact) is not None}

        camp = self.camp
        states = camp.to_dict()["units"], self.field.to_dict()["units"]
        fates = []
        for unit in self.party():
            own = camp.battle.units[self.lent[unit.id]] if unit.id in self.lent else None
            notes = [f"was {own.name}" if own and own.name != unit.name else "", self.notes.get(unit.id, "")]
            notes += [self.fallen(unit, own)] if own and unit.status != REMOVED else []
            before, note = lasting(camp, own) if own else None, ", ".join(filter(None, notes))
            if own or unit.status != DISBANDED or unit.shapeable:
                fates.append(Fate(unit.name, self.kept[unit.id], before, lasting(self.field, unit), note))
        return fates

    def fallen(self, unit: Unit, own: Unit) -> str:
        """The members that it has lost, where they have names."""
        system = self.field.system
        before, after = (
            [name for name, hp, _ in system.card(game.battle, one).grid if hp > 0]
            for game, one in ((self.camp, own), (self.field, unit))
        )
        lost = [name for name in before if name not in after]
        return f"lost {listing(lost)}" if lost else ""

    def ids(self) -> dict[int, int]:
        """From a unit's id in the fight to the one that it will have in the roster."""
        joining = [index for index, kept in self.kept.items() if kept and index not in self.lent]
        first = len(self.camp.battle.units)
        if first + len(joining) > MOST_UNITS:
            raise Refused(f"A roster holds at most {MOST_UNITS:,} units, those that have left it included.")
        return self.lent | {index: first + place for place, index in enumerate(joining)}

    def records(self) -> dict[int, Record]:
        """Each unit as the roster will hold it, by its id there."""
        system, camp = self.field.system, self.camp.battle
        own, theirs = dump(camp)["units"], dump(self.field.battle)["units"]
        ids = self.ids()
        # Individuals who were made into a squad give up their names.
        merged = [unit.id for unit in camp.units if unit.status == DISBANDED and not unit.shapeable]
        records = {index: own[index] | {"status": REMOVED} for index in merged}
        taken = {unit.name for unit in camp.listed() if unit.id not in (*merged, *self.lent.values())}
        for index, home in ids.items():
            record = records[home] = carried(system, theirs[index], camp.setup["side"], ids)
            for tie in system.ties if index in self.lent else ():
                if record.get(tie) == NOBODY and own[home].get(tie) not in (None, *self.lent.values()):
                    record[tie] = own[home][tie]  # to one who stayed at home
            if not self.kept[index]:
                record["status"] = REMOVED
                continue
            spec = record["spec"]
            if spec["name"] in taken:
                self.renamed[spec["name"]] = spec["name"] = free_name(spec["name"], taken)
            if spec.get("group") in self.renamed and index not in self.lent:
                spec["group"] = self.renamed[spec["group"]]
            taken.add(spec["name"])
        return records

    def outcome(self) -> Outcome:
        game = self.camp
        camp = assembled(game.system, game.snapshot, closed(game, self.fights, self.tag), self.records())
        game.system.retie(camp)
        camp.cx.tell("round", f"Back from {self.title}")
        for fate in self.summary():
            if fate.keep or fate.before:
                camp.cx.tell("base", str(fate))
        for old, new in self.renamed.items():
            camp.cx.tell("base", f"The roster already has a {old}, so the one from the fight is {new}.")
        return outcome_of(game, camp, {"do": HOMECOMING, "fight": self.tag})


def free_name(name: str, taken: set[str]) -> str:
    numbered = (f"{name} ({number})" for number in range(2, len(taken) + 3))
    return next(one for one in (name, *numbered) if one not in taken)


def closed(camp: Game, fights: Fights, tag: str) -> dict[str, Any]:
    """The roster's set-up once this fight no longer holds its units."""
    return camp.battle.setup | {"fights": {one: fight for one, fight in fights.items() if one != tag}}


def recall(game: Game, fights: Fights, fight: Game, tag: str) -> Outcome:
    """They come home as they left."""
    open_fight(game, fights, fight, tag)
    camp = assembled(game.system, game.snapshot, closed(game, fights, tag), {})
    camp.cx.tell("base", f"Called back from {title(fight.battle.setup.get('name'))}, as they left.")
    return outcome_of(game, camp, {"do": RECALL, "fight": tag})
