"""A campaign: a roster that outlives battles, and the fights that its units go into."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from random import Random
from typing import Any, Self

from warband.core.errors import Refused, suggest
from warband.core.system import Card
from warband.files.encounter import read_encounter
from warband.game import campaign_file
from warband.game.campaign_carrying import hand_over, on_loan
from warband.game.campaign_homecoming import Edits, Fate, Homecoming, ending, free_name, recall
from warband.game.campaign_marching import friendly_side, march
from warband.game.campaign_roster import Roster, on_side, title
from warband.game.game import Game, Outcome, begin, load
from warband.game.records import new_id
from warband.game.result import Result
from warband.game.sitting import Sitting
from warband.game.stepping import understand
from warband.game.store import Store


class SavedGame:
    """A game whose every step is on disk before `do` returns. Read anything else from `game`."""

    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting

    @property
    def game(self) -> Game:
        return self.sitting.game

    @property
    def name(self) -> str:
        return title(self.game.battle.setup.get("name"))

    @property
    def log(self) -> list[dict[str, Any]]:
        return self.game.log

    def do(self, step: str, /, **keys: Any) -> Result:
        order = understand(self.game.system, step, keys, Path())
        with self.sitting.database.lock:
            # Any stat block has been read by now: a saved game reads no file.
            plain = {name: without_source(value) for name, value in {**order.keys, **order.given}.items()}
            return self.sitting.keep(self.game.rehearse(order.step.name, plain))

    def undo(self) -> Result | None:
        return self.sitting.undo(self.sitting.revision)

    def redo(self) -> Result:
        return self.sitting.redo(self.sitting.revision)

    def to_dict(self) -> dict[str, Any]:
        return self.game.to_dict()

    def card(self, unit: str) -> Card:
        return self.game.card(unit)


def without_source(value: Any) -> Any:
    return {key: each for key, each in value.items() if key != "from"} if isinstance(value, dict) else value


class Campaign(SavedGame):
    """`do` takes the steps between fights, and the GM's edits."""

    def __init__(self, store: Store, id: str) -> None:
        roster = store.open(id)
        if not isinstance(roster, Roster):
            raise Refused("That is a battle, and no campaign.")
        super().__init__(roster)
        self.store, self.roster = store, roster

    @classmethod
    def begin(
        cls, store: Store, name: str, system: str, units: Iterable[Any] = (), seed: int | None = None, **setup: Any
    ) -> Self:
        """`units`, and any `rules`, `settings` and `seats`, are as in an encounter file."""
        if "map" in setup:
            raise Refused("A roster has no map.")
        encounter = read_encounter({"name": name, "system": system, "units": list(units), **setup})
        encounter.units = [on_side(unit, "party") for unit in encounter.units]
        encounter.setup["side"] = "party"
        return cls.of(store, begin(encounter, seed))

    @classmethod
    def of(cls, store: Store, camp: Game, **fields: Any) -> Self:
        name = camp.battle.setup.get("name")
        if not name:
            raise Refused("A campaign needs a name.")
        if any(row["name"] == name for row in store.campaigns()):
            raise Refused(f"There is already a campaign called '{name}'.")
        return cls(store, store.create(camp, kind="roster", **fields).id)

    @classmethod
    def open(cls, store: Store, name: str) -> Self:
        ids = {row["name"]: row["id"] for row in reversed(store.campaigns())}
        if name not in ids:
            raise Refused(f"There is no campaign called '{name}'.{suggest(name, ids)}")
        return cls(store, ids[name])

    @classmethod
    def from_survivors(
        cls, store: Store, battle: Game | SavedGame, name: str, side: str | None = None, edits: Edits | None = None
    ) -> Self:
        """End a battle that belongs to no campaign, and begin one with what is left of a side."""
        with store.together(*([battle.sitting] if isinstance(battle, SavedGame) else [])):
            sitting = battle.sitting if isinstance(battle, SavedGame) else store.create(battle)
            if sitting.record.campaign or isinstance(sitting, Roster):
                raise Refused("That battle already belongs to a campaign.")
            camp = first_camp(sitting, name, side)
            campaign = cls.of(store, camp, desk={"preferences": sitting.preferences})
            sitting.save({}, campaign=campaign.roster.id)
            campaign.bring_home(SavedGame(sitting), edits)
        return campaign

    @classmethod
    def load(cls, store: Store, path: str | Path, shown: str = "") -> Self:
        """Import an exported campaign. It never replaces one: where its name is taken, it gets a number."""
        taken = {row["name"] for row in store.campaigns()}
        with store.together():
            campaign = cls(store, campaign_file.unpack(store, Path(path), shown or str(path)))
            if campaign.name in taken:
                campaign.do("setup", name=free_name(campaign.name, taken))
        return campaign

    def export(self, path: str | Path) -> None:
        """Write the roster, its battles, their history and their pictures to one file."""
        campaign_file.pack(self.store, self.roster.id, Path(path))

    @property
    def fights(self) -> list[SavedGame]:
        """The latest first."""
        return [SavedGame(self.store.open(battle["id"])) for battle in self.roster.battles().values()]

    @property
    def away(self) -> dict[str, SavedGame]:
        """The fight that each absent unit is in."""
        units = self.game.battle.units
        return {units[index].name: SavedGame(self.store.open(at["id"])) for index, at in self.roster.away().items()}

    def fight(
        self,
        encounter: str | Path | Mapping[str, Any] | Game | SavedGame | None = None,
        units: list[str] | None = None,
        side: str | None = None,
    ) -> SavedGame:
        """March into an encounter as `load` takes it, a game, a saved battle, or an empty field."""
        with self.store.database.lock:
            if isinstance(encounter, SavedGame):
                return self.join(encounter, units, side)
            game, tag = encounter if isinstance(encounter, Game) else self.field(encounter), new_id()
            arrived, left = march(self.roster, game, tag, units, side)
            # The battle begins with them there, so that no undo takes them out of it.
            battle = Game(arrived.snapshot, game.seed)
            battle.rulings = [*game.log, *arrived.entry.result.log]
            desk = {"preferences": self.roster.preferences}
            with self.store.together(self.roster):
                sitting = self.store.create(battle, tag=tag, campaign=self.roster.id, desk=desk)
                self.send_off(sitting, left, arrived)
            return SavedGame(sitting)

    def field(self, encounter: str | Path | Mapping[str, Any] | None) -> Game:
        if encounter is None or isinstance(encounter, Mapping):
            own = {key: self.game.battle.setup.get(key) for key in ("system", "rules", "settings")}
            named = {"name": f"Fight {len(self.roster.battles()) + 1}"}
            encounter = {key: value for key, value in own.items() if value} | named | dict(encounter or {})
        return load(encounter, next_seed(self.game))

    def join(self, fight: SavedGame, units: list[str] | None, side: str | None) -> SavedGame:
        sitting = fight.sitting
        if sitting.record.campaign not in (None, self.roster.id) or isinstance(sitting, Roster):
            raise Refused(f"{fight.name} belongs to another campaign.")
        require_no_question(sitting, self.roster)
        arrived, left = march(self.roster, sitting.game, sitting.record.tag, units, side)
        with self.store.together(self.roster, sitting):
            sitting.save({}, campaign=self.roster.id)
            sitting.keep(arrived)
            self.send_off(sitting, left, arrived)
        return fight

    def send_off(self, fight: Sitting, left: Outcome, arrived: Outcome) -> None:
        self.roster.keep(left)
        ids = on_loan(fight.game, self.roster.fights()[fight.record.tag]["lent"])
        names, units = arrived.entry.result.step["units"], fight.game.battle.units
        hand_over(self.roster, fight, {home: index for index, home in ids.items() if units[index].name in names})

    def summary(self, fight: SavedGame, edits: Edits | None = None) -> list[Fate]:
        """What `bring_home` would write. It changes nothing."""
        return self.homecoming(fight, edits).summary()

    def homecoming(self, fight: SavedGame, edits: Edits | None) -> Homecoming:
        return Homecoming(self.game, self.roster.fights(), fight.game, self.tag_of(fight), edits or {})

    def tag_of(self, fight: SavedGame) -> str:
        """An imported copy's battles have the same tags as the original's."""
        if fight.sitting.record.campaign != self.roster.id:
            raise Refused(f"{fight.name} is no fight of {self.name}.")
        return fight.sitting.record.tag

    def bring_home(self, fight: SavedGame, edits: Edits | None = None) -> Result:
        """End the fight and write it back, as one step of the roster.

        `edits` has, by a unit's name, facts to overwrite as `set` takes them, and whether to `keep` it.
        """
        sitting = fight.sitting
        with self.store.together(self.roster, sitting):
            require_no_question(sitting, self.roster)
            homecoming = self.homecoming(fight, edits)
            if last := ending(sitting.game):
                sitting.keep(last)
            ids = homecoming.ids()
            result = self.roster.keep(homecoming.outcome())
            hand_over(sitting, self.roster, ids)
            return result

    def call_back(self, fight: SavedGame) -> Result:
        """Its units come home as they left, and nothing of the fight is written back."""
        with self.store.database.lock:
            require_no_question(self.roster)
            return self.roster.keep(recall(self.game, self.roster.fights(), fight.game, self.tag_of(fight)))


def require_no_question(*sittings: Sitting) -> None:
    for sitting in sittings:
        if sitting.question:
            raise Refused(f"A question is open in {SavedGame(sitting).name}. Answer it, or cancel it, first.")


def next_seed(game: Game) -> int:
    """For a game that comes of this one, so that a seeded campaign plays the same each time."""
    return Random(f"{game.seed}/{game.cursor}").getrandbits(32)


def first_camp(battle: Sitting, name: str, side: str | None) -> Game:
    """An empty roster with the battle's house rules, which waits for one of its sides to come home."""
    fight = battle.game.battle
    side = side or friendly_side(fight, next(iter(fight.sides), ""))
    if side not in fight.sides:
        raise Refused(f"The battle has no side '{side}'.{suggest(side, fight.sides)}")
    encounter = read_encounter({"name": name, "system": fight.setup["system"]})
    encounter.setup |= {key: fight.setup[key] for key in ("rules", "settings", "seats") if key in fight.setup}
    encounter.setup |= {"side": side, "fights": {battle.record.tag: {"side": side, "since": 0, "lent": {}}}}
    return begin(encounter, next_seed(battle.game))
