"""The state of a Pathfinder fight, and of each creature and troop in it."""

from typing import Any, Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from warband.core.battle import Battle, Rules
from warband.core.grid import CROWD, NARROW, ROUGH
from warband.core.units import ACTIVE, NOBODY, Spec, Unit
from warband.rules.pf2e.areas import Area
from warband.rules.pf2e.arms import SAVES, Ability, Strike

SEGMENTS: Final = 4
FEWEST_SEGMENTS: Final = 2
TERRAINS: Final = {"crowd": CROWD, "narrow": NARROW, "difficult": ROUGH}
ADJACENT: Final = 3  # in paces
PER_POINT: Final = 1.08  # about how much more damage one more point on a d20 brings


def thresholds_of(spec: Spec) -> list[int]:
    """P3."""
    return list(spec.get("thresholds") or [spec["hp"] * 2 // 3, spec["hp"] // 3])


@final
class Creature(Unit):
    """One creature, or a troop. A troop's squares run segment by segment, four to each."""

    def __init__(self, spec: Spec) -> None:
        super().__init__(spec)
        self.troop: bool = spec.get("troop", False)
        self.full_hp: i64 = spec.get("hp", 0)
        thresholds = thresholds_of(spec) if spec.get("troop") else [0, 0]
        self.upper: i64 = thresholds[0]
        self.lower: i64 = thresholds[1]
        self.perception: i64 = spec.get("perception", 0)
        self.saves = vec[i64]([spec.get("saves", {}).get(save, 0) for save in SAVES])
        self.immunities: list[str] = spec.get("immunities", [])
        self.weaknesses: dict[str, int] = spec.get("weaknesses", {})
        self.resistances: dict[str, int] = spec.get("resistances", {})
        self.area_weakness: i64 = self.weaknesses.get("area", 0)
        # Whether any damage type matters to it.
        self.particular = bool(self.immunities or self.resistances or set(self.weaknesses) - {"area", "splash"})
        self.strikes: list[Strike] = [Strike(attack) for attack in spec.get("attacks", [])]
        self.abilities: list[Ability] = [Ability(one, index) for index, one in enumerate(spec.get("abilities", []))]
        self.is_mount: bool = "mount_of" in spec
        self.reach: i64 = melee_reach(self.strikes, self.abilities)  # in paces; 0 with no melee attack

        self.segments: i64 = SEGMENTS if spec.get("troop") else 0
        self.fear: i64 = 0  # its frightened value; for a troop, a byte for each segment
        self.actions: i64 = 0
        self.spent: i64 = 0
        self.reactions: i64 = 1
        self.attacks: i64 = 0  # made this turn
        self.used: i64 = 0  # the bits of its once-a-round abilities
        self.commanded = False  # K5
        self.moves: i64 = 0  # K8: actions that all who share its space have spent on moving this turn
        self.prompted = ""  # K9: what last moved them outside their turn
        self.headed = False  # K11: its leader stood at the last look
        self.master: i64 = NOBODY  # of a minion or mount

        # These follow from `leader` and `master`.
        self.leads: i64 = NOBODY
        self.steed: i64 = NOBODY
        self.acts_with: i64 = NOBODY  # in whose turn it acts
        self.followers = vec[i64]()  # those who act in its turn
        self.riders = vec[i64]()  # those who share its space

        self.jolted = False  # within one action only: it must check for rout

        self.menace: i64 = menace_of(self.strikes, self.abilities) + 32 * spec.get("damage_per_round", 0)

        # The autopilot's last look.
        self.surveyed: i64 = 0
        self.strike: Strike | None = None
        self.mark: i64 = NOBODY
        self.strike_worths = vec[i64]([0] * 3)
        self.pick: i64 = 0  # the first action of its best plan
        self.stake: i64 = 0  # what catching its space in a burst is worth

        self.speed = spec.get("speed", 25)
        self.ignores = sum([TERRAINS[kind] for kind in set(spec.get("ignores", []))])
        self.fearless = self.fearless or "fear" in self.immunities or "fear-effects" in self.immunities
        self.threat = 1 + int(self.menace * PER_POINT ** (20 - min(max(int(self.ac), 0), 60)))
        if self.steady_damage > 0:
            self.reach = ADJACENT
        if self.troop:
            self.kind = "troop"
            self.shapeable = True
            self.width = 2
            self.area = 4 * SEGMENTS

    def saved(self) -> list[str]:
        own = ["segments", "fear", "actions", "spent", "reactions", "attacks", "used", "commanded", "moves", "prompted",
               "headed", "master", "leads", "steed", "acts_with", "followers", "riders"]  # fmt: skip
        return super().saved() + own

    def copy_from(self, other: Unit) -> None:
        super().copy_from(other)
        twin = cast(Creature, other)
        self.segments = twin.segments
        self.fear = twin.fear
        self.actions = twin.actions
        self.spent = twin.spent
        self.reactions = twin.reactions
        self.attacks = twin.attacks
        self.used = twin.used
        self.commanded = twin.commanded
        self.moves = twin.moves
        self.prompted = twin.prompted
        self.headed = twin.headed
        self.master = twin.master
        self.leads = twin.leads
        self.steed = twin.steed
        self.acts_with = twin.acts_with
        self.followers = twin.followers
        self.riders = twin.riders

    def headcount(self) -> i64:
        if not self.troop:
            return super().headcount()
        return self.segments if self.hp > 0 else i64(0)

    def parts(self) -> i64:
        """The blocks that it stands on: its segments, or one."""
        return self.segments if self.troop else i64(1)

    def corner(self, part: i64) -> i64:
        return self.squares[4 * part]

    def ceiling(self, segments: i64) -> i64:
        """P3: a troop's max hp with so many segments."""
        return self.full_hp if segments == SEGMENTS else self.upper if segments == 3 else self.lower


def melee_reach(strikes: list[Strike], abilities: list[Ability]) -> i64:
    """That of its first melee attack, which stat blocks give as the usual one."""
    for strike in strikes:
        if strike.range == 0:
            return strike.length
    for ability in abilities:
        if ability.melee:
            return ability.farthest(SEGMENTS)
    return 0


def menace_of(strikes: list[Strike], abilities: list[Ability]) -> i64:
    """In proportion to what it deals in a turn. An area is taken to catch one creature and a half."""
    most = 0.0
    for strike in strikes:
        most = max(most, 8 * int(strike.harm.twice_mean) * PER_POINT ** min(int(strike.bonus), 60))
    for ability in abilities:
        for harm in ability.harms:
            if harm is not None:
                most = max(most, 9 * int(harm.twice_mean) * PER_POINT ** min(int(ability.dc) - 5, 60))
    return min(int(most), 1 << 24)


@final
class Fight(Battle):
    def __init__(self, rules: Rules, setup: dict[str, Any]) -> None:
        super().__init__(rules, setup, 5)
        rout: str = setup.get("settings", {}).get("rout", "skirmish")
        self.always_routs = rout == "always"
        self.never_routs = rout == "never"
        self.longest_reach: i64 = 1  # in squares, of anyone
        self.skirmish = False  # K11: some troop has, or has had, a leader

        # Scratch space, which no save holds.
        self.jolted = False  # some troop must check for rout
        self.area = Area(self.grid)
        self.caught = vec[i64]()
        self.scout = Unit({"name": "", "size": "large"})  # stands for one segment while a way is found for it
        self.shifts: i64 = 0  # rises whenever the autopilot must look again
        self.shot = False  # in this turn the autopilot has attacked from afar

    def saved(self) -> list[str]:
        return [*super().saved(), "skirmish"]

    def creature(self, index: i64) -> Creature:
        return cast(Creature, self.units[index])

    def body(self, unit: Creature) -> Creature:
        """The unit whose space it stands in: its troop or mount, or itself."""
        return unit if unit.carrier == NOBODY else self.creature(unit.carrier)

    def stands(self, index: i64) -> bool:
        return index != NOBODY and self.units[index].status == ACTIVE

    def room_to_catch(self) -> vec[i64]:
        if len(self.caught) < len(self.units):
            self.caught = vec[i64]([0] * (2 * len(self.units)))
        return self.caught
