"""What a creature attacks with: Strikes, and abilities that cost actions and cover an area."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from warband.core.dice import Dice, parse_dice
from warband.core.measure import allowance, reach_paces
from warband.core.units import NOBODY, Spec, Weapon

SAVES: Final = ("fort", "ref", "will")
FORT: Final = 0
REFLEX: Final = 1
WILL: Final = 2
NO_SAVE: Final = -1

SHAPES: Final = ("single", "burst", "emanation", "cone", "line")
SINGLE: Final = 0
BURST: Final = 1
EMANATION: Final = 2
CONE: Final = 3
LINE: Final = 4

MOST_INCREMENTS: Final = 6
MOST_ABILITIES: Final = 30


@final
class Harm:
    """Damage in parts, each with its type. `rolled` holds the last roll of each."""

    def __init__(self, dice: list[Dice], kind: str) -> None:
        self.dice = dice
        self.kinds = [part.label.replace(" ", "-") or kind for part in dice]
        self.rolled = vec[i64]([0] * len(dice))
        self.twice_mean: i64 = max(0, sum([int(2 * part.mean) for part in dice]))


def harm_of(formula: Dice, kind: str) -> Harm:
    return Harm(formula.parts or [formula], kind)


@final
class Strike(Weapon):
    def __init__(self, spec: Spec) -> None:
        super().__init__(spec)
        self.harm: Harm = harm_of(self.damage, self.type)
        self.penalty: i64 = 4 if spec.get("agile") else 5  # for each earlier attack this turn
        self.length: i64 = allowance(self.range * MOST_INCREMENTS) if self.range > 0 else reach_paces(self.reach)
        # What a critical hit doubles, and the dice that it adds afterwards.
        self.critical_harm: Harm = self.harm
        extra = [int(side) for trait in ("deadly", "fatal") if trait in spec for side in parse_dice(spec[trait]).sides]
        self.extra: Dice | None = Dice(extra) if extra else None
        if "fatal" in spec and extra:
            weapon = self.harm.dice[0]
            grown = Dice([extra[-1] if side > 0 else int(side) for side in weapon.sides], weapon.flat, weapon.label)
            self.critical_harm = Harm([grown, *self.harm.dice[1:]], self.type)


@final
class Ability:
    """P11. Lengths are in paces."""

    def __init__(self, spec: Spec, index: i64) -> None:
        self.spec = spec
        self.bit: i64 = 1 << index
        self.name: str = spec["name"]
        self.shape: i64 = SHAPES.index(spec.get("shape", "single"))
        self.size: i64 = allowance(spec.get("size", 5))
        self.small_size: i64 = allowance(spec["small_size"]) if "small_size" in spec else self.size
        self.range: i64 = allowance(spec.get("range", 5))
        self.save: i64 = SAVES.index(spec["save"]) if "save" in spec else NO_SAVE
        self.dc: i64 = spec.get("dc", 0)
        self.once: bool = spec.get("once_per_round", False)
        self.enemies_only: bool = spec.get("enemies_only", False)
        self.steps: i64 = spec.get("steps", 0)
        self.strides: i64 = spec.get("strides", 0)
        damage: dict[str, str] = spec.get("damage", {})
        # By the number of actions spent.
        self.harms: list[Harm | None] = [
            harm_of(parse_dice(damage[str(cost)]), spec.get("type", "")) if str(cost) in damage else None
            for cost in range(4)
        ]
        self.costs = vec[i64](sorted([int(cost) for cost in damage]) or [spec.get("actions", 1)])
        self.hurts: bool = len(damage) > 0
        self.melee: bool = len(damage) > 0 and is_melee(spec)

        # The autopilot's last look: what each cost is worth, and where to point it.
        self.worths = vec[i64]([0] * 4)
        self.prey: i64 = NOBODY
        self.aim_x: i64 = 0
        self.aim_y: i64 = 0

    def spread(self, segments: i64) -> i64:
        return self.small_size if 0 < segments <= 2 else self.size

    def farthest(self, segments: i64) -> i64:
        """The gap to the farthest creature that it can catch."""
        if self.shape == BURST:
            return self.range + self.spread(segments) - 1
        return self.range if self.shape == SINGLE else self.spread(segments)


def is_melee(spec: Spec) -> bool:
    if spec.get("shape", "single") == "single":
        return bool(spec.get("range", 5) <= 10)
    return bool(spec["shape"] == "emanation" and (spec.get("enemies_only") or spec.get("size", 5) <= 10))
