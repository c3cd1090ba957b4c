"""A unit: one character, squad or troop. Each system subclasses it."""

from collections.abc import Collection
from typing import Any, Final

from librt.vecs import vec
from mypy_extensions import i64

from warband.core.dice import parse_dice
from warband.core.effects import Effect

Spec = dict[str, Any]

NOBODY: Final = -1
ACTIVE: Final = 0
WAITING: Final = 1
DOWN: Final = 2
FLED: Final = 3
DISBANDED: Final = 4
REMOVED: Final = 5
STATUSES: Final = ("active", "waiting", "down", "fled", "disbanded", "removed")
WIDTHS: Final = {"fine": 1, "diminutive": 1, "tiny": 1, "small": 1, "medium": 1, "large": 2, "huge": 3,
                 "gargantuan": 4, "colossal": 6}  # fmt: skip
MOST_UNITS: Final = 2000


def omitting(spec: Spec, keys: Collection[str]) -> Spec:
    return {key: value for key, value in spec.items() if key not in keys}


class Weapon:
    """One entry of a unit's `attacks`."""

    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        self.name: str = spec.get("name", "attack")
        self.bonus: i64 = spec.get("bonus", 0)
        self.damage = parse_dice(spec["damage"])
        self.type: str = spec.get("type", self.damage.label)
        self.reach: i64 = max(1, spec.get("reach", 5) // 5)  # in squares
        self.range: i64 = spec.get("range", 0)  # in feet; 0 for a melee weapon
        self.count: i64 = spec.get("count", 1)
        self.magic: bool = spec.get("magic", False)


class Unit:
    """Its numbers come from `spec`, which is never changed in place: a change builds the unit anew.

    What a fight changes is named by `saved` and copied by `copy_from`. Other units are held by id.
    """

    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        self.name: str = spec["name"]
        self.group: str = spec.get("group", "")
        self.kind = "character"
        self.pc: bool = spec.get("pc", False)
        self.name_only: bool = spec.get("pc", False) and "hp" not in spec
        self.hidden: bool = spec.get("hidden", False)
        self.fearless: bool = spec.get("fearless", False)
        self.headlong: bool = spec.get("tactics") == "headlong"
        self.steady_damage: i64 = spec.get("damage_per_round", 0)
        self.arrives: i64 = spec.get("arrives", 1)
        self.level: i64 = spec.get("level", 1)
        self.ac: i64 = spec.get("ac", 10)
        self.speed: i64 = spec.get("speed", 30)
        self.width: i64 = WIDTHS[spec.get("size", "medium")]
        self.area: i64 = self.width * self.width
        self.shapeable = False
        self.ignores: i64 = 0  # kinds of terrain that do not slow it
        self.threat: i64 = 1  # how much the autopilot wants it down, before its hp are counted

        # Given by the battle that enlists it.
        self.id: i64 = NOBODY
        self.side: i64 = 0
        self.band: i64 = NOBODY  # shared by the members of a group

        self.status: i64 = WAITING if self.arrives > 1 else ACTIVE
        self.hp: i64 = spec.get("hp", 0)
        self.max_hp: i64 = self.hp
        self.leader: i64 = NOBODY
        self.routed = False  # still on the field, but no longer holding it for its side
        self.effects = vec[Effect]()
        self.rolled = False
        self.initiative_roll: i64 = 0
        self.initiative_tie: i64 = 0
        self.turned: i64 = 0  # the last round in which it had a turn
        self.odd_diagonal: i64 = 0
        self.foes = vec[i64]()  # with no map: those it has attacked in melee
        self.prey: i64 = NOBODY  # whom the autopilot has it after
        self.hunters: i64 = 0
        self.carrier: i64 = NOBODY  # the unit whose space it shares
        self.carries = False

        self.squares = vec[i64]()
        self.left: i64 = 0
        self.top: i64 = 0
        self.right: i64 = 0
        self.bottom: i64 = 0
        self.solid = True  # it fills that box

    def saved(self) -> list[str]:
        """The fields that a save holds, besides the spec, squares and effects."""
        return ["status", "hp", "max_hp", "leader", "routed", "rolled", "initiative_roll", "initiative_tie", "turned",
                "odd_diagonal", "foes", "prey", "hunters", "carrier", "carries"]  # fmt: skip

    def copy_from(self, other: "Unit") -> None:
        self.status = other.status
        self.hp = other.hp
        self.max_hp = other.max_hp
        self.leader = other.leader
        self.routed = other.routed
        self.effects = other.effects
        self.rolled = other.rolled
        self.initiative_roll = other.initiative_roll
        self.initiative_tie = other.initiative_tie
        self.turned = other.turned
        self.odd_diagonal = other.odd_diagonal
        self.foes = other.foes
        self.prey = other.prey
        self.hunters = other.hunters
        self.carrier = other.carrier
        self.carries = other.carries
        self.take_shape(other)

    def take_shape(self, other: "Unit") -> None:
        self.squares = other.squares
        self.left = other.left
        self.top = other.top
        self.right = other.right
        self.bottom = other.bottom
        self.solid = other.solid

    def headcount(self) -> i64:
        """How many of it stand: members, or segments."""
        return 1 if self.hp > 0 or self.name_only else 0

    def holds(self) -> bool:
        """Whether it keeps its side in the fight."""
        return self.status <= WAITING and not self.routed

    def opposes(self, other: "Unit") -> bool:
        return other.side != self.side and other.status == ACTIVE
