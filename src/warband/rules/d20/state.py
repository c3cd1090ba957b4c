"""The state of a d20 fight, and of each unit in it."""

from typing import Any, Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from warband.core.battle import Battle, Rules
from warband.core.units import ACTIVE, NOBODY, WAITING, Spec, Unit
from warband.rules.d20.arms import Arm
from warband.rules.d20.averages import pooled_hp, typical_member
from warband.rules.d20.ratings import command_rating, command_value

FRIGHTENED: Final = 2
PANICKED: Final = 3
FEARS: Final = ("steady", "shaken", "frightened", "panicked")

NO_ORDER: Final = 0
ATTACK: Final = 1
CHANGE_COMMANDER: Final = 2
CHARGE_ORDER: Final = 3
DISENGAGE: Final = 4
MOVE: Final = 5
RALLY: Final = 6
REFORM: Final = 7
RUN_ORDER: Final = 8
TAKE_ACTION: Final = 9
ORDERS: Final = (
    "",
    "attack",
    "change-commander",
    "charge",
    "disengage",
    "move",
    "rally",
    "reform",
    "run",
    "take-action",
)

SMALLEST_SQUAD: Final = 5
LARGEST_SQUAD: Final = 15
# S4: the squares of a creature two sizes larger.
SQUAD_AREAS: Final = {"small": 4, "medium": 9, "large": 16, "huge": 36, "gargantuan": 64, "colossal": 100}
MEASURED: Final = -1  # `in_command` is worked out, unless the GM has said


def best_arm(arms: list[Arm], ranged: bool) -> Arm | None:
    best: Arm | None = None
    for arm in arms:
        if (arm.range > 0) == ranged and (best is None or worth(arm) > worth(best)):
            best = arm
    return best


def worth(arm: Arm) -> float:
    return arm.damage.mean * min(19, max(1, int(arm.bonus) + 6)) / 20


@final
class Fighter(Unit):
    """A character, or a squad. A squad's `numbers` are those of its typical member."""

    def __init__(self, spec: Spec) -> None:
        numbers = typical_member(spec) if "squad" in spec else spec
        super().__init__(numbers)
        self.numbers = numbers
        self.strength: i64 = spec.get("squad", 1)  # members when raised
        self.squad: bool = "squad" in spec
        self.pool: i64 = pooled_hp(spec) if "squad" in spec else numbers.get("hp", 0)
        self.bab: i64 = numbers.get("bab", 0)
        self.initiative: i64 = numbers.get("initiative", 0)
        self.saves: dict[str, int] = numbers.get("saves", {})
        self.will: i64 = numbers.get("saves", {}).get("will", 0)
        self.shield: bool = numbers.get("shield", False)
        self.mounted: bool = numbers.get("mounted", False)
        self.dr: i64 = numbers.get("dr", 0)
        self.lifeless: bool = numbers.get("type") in ("undead", "construct")
        self.immunities: list[str] = numbers.get("immunities", [])
        self.commands: bool = "command" in numbers.get("feats", []) or "command_value" in numbers
        self.command_value: i64 = command_value(numbers)
        self.rating: i64 = command_rating(numbers)
        arms = [Arm(attack) for attack in numbers.get("attacks", [])]
        self.routine: list[Arm] = [Arm(attack) for attack in numbers.get("full_attack", [])]
        self.arms: list[Arm] = arms or self.routine
        self.melee: Arm | None = best_arm(self.arms, False)
        self.ranged: Arm | None = best_arm(self.arms, True)
        self.archer: bool = len(self.arms) > 0 and self.arms[0].range > 0
        self.many_blows: bool = "squad" not in spec and (self.bab > 5 or "full_attack" in numbers)
        self.spares: list[Fighter] = []  # a squad's survivors, made once and used in battle after battle

        self.fear: i64 = 0
        self.actions: i64 = 0
        self.acted = False  # it has had its standard action
        self.moved = False
        self.stepped = False
        self.charged = False
        self.reroll = False  # C3
        self.hastened = False  # C4: it goes next
        self.command_used = False  # C2
        self.saved_morale = False  # T3
        self.said_in_command: i64 = MEASURED

        self.order: i64 = NO_ORDER
        self.order_target: i64 = NOBODY
        self.order_due = False  # given, and its turn has not come
        self.order_live = False  # this is the turn that it is for
        self.turn_taken = False  # O5, O8, O9
        self.commanded = False  # as of the last look, to notice it dropping out
        self.base_hp: i64 = self.pool  # what its losses are counted from
        self.band_checked: i64 = 0
        self.met_cavalry = False
        self.attackers = vec[i64]()  # since its last turn
        self.fallen: i64 = 0
        self.dying: i64 = 0  # the fallen who have yet to save
        self.survived: i64 = 0
        self.patience: i64 = 0  # turns that the autopilot has held it back, to keep command

        # Within one action only.
        self.alarm: i64 = 0
        self.chain: i64 = 0

        self.spec = spec
        self.fearless = self.fearless or self.lifeless or "fear" in self.immunities
        self.commands = (self.commands or self.name_only) and not self.squad
        self.many_blows = self.many_blows or (not self.squad and any(arm.count > 1 for arm in self.arms))
        self.threat = 1 + int(10 * max([worth(arm) for arm in self.arms], default=0.0)) + 10 * self.steady_damage
        self.threat *= max(2, 24 - self.ac)  # hp behind a high AC cost more
        if self.squad:
            self.kind = "squad"
            self.group = spec.get("group", "")
            self.arrives = spec.get("arrives", 1)
            self.status = WAITING if self.arrives > 1 else ACTIVE
            self.hp = self.max_hp = self.pool
            self.shapeable = True
            self.area = SQUAD_AREAS.get(spec.get("size", "medium"), 1)
            self.threat *= 4

    def saved(self) -> list[str]:
        own = ["fear", "actions", "acted", "moved", "stepped", "charged", "reroll", "command_used", "saved_morale",
               "said_in_command", "patience", "hastened"]  # fmt: skip
        squad = ["order", "order_target", "order_due", "order_live", "turn_taken", "commanded", "base_hp",
                 "band_checked", "met_cavalry", "attackers", "fallen", "dying", "survived"]  # fmt: skip
        return super().saved() + own + (squad if self.squad else [])

    def copy_from(self, other: Unit) -> None:
        super().copy_from(other)
        twin = cast(Fighter, other)
        self.fear = twin.fear
        self.actions = twin.actions
        self.acted = twin.acted
        self.moved = twin.moved
        self.stepped = twin.stepped
        self.charged = twin.charged
        self.reroll = twin.reroll
        self.hastened = twin.hastened
        self.command_used = twin.command_used
        self.saved_morale = twin.saved_morale
        self.said_in_command = twin.said_in_command
        self.patience = twin.patience
        if self.squad:
            self.order = twin.order
            self.order_target = twin.order_target
            self.order_due = twin.order_due
            self.order_live = twin.order_live
            self.turn_taken = twin.turn_taken
            self.commanded = twin.commanded
            self.base_hp = twin.base_hp
            self.band_checked = twin.band_checked
            self.met_cavalry = twin.met_cavalry
            self.attackers = twin.attackers
            self.fallen = twin.fallen
            self.dying = twin.dying
            self.survived = twin.survived

    def headcount(self) -> i64:
        """S10: hp over the unrounded average hp, rounded up."""
        if not self.squad:
            return super().headcount()
        return (self.hp * self.strength + self.pool - 1) // self.pool

    def arms_length(self) -> i64:
        """How far it reaches hand to hand, in paces."""
        return i64(3) if self.melee is None else self.melee.length

    def hp_of(self, members: i64) -> i64:
        """The most hp that so many members have."""
        return members * self.pool // self.strength


@final
class Fight(Battle):
    def __init__(self, rules: Rules, setup: dict[str, Any]) -> None:
        super().__init__(rules, setup, 6)
        modules: list[str] = setup.get("rules", [])
        settings: dict[str, Any] = setup.get("settings", {})
        self.command: bool = "command" in modules
        self.seat_initiative: bool = "seat-initiative" in modules
        self.phases: bool = "phases" in modules
        self.morale_saves: bool = "morale-saves" in modules
        self.command_effects: bool = "command-effects" in modules
        self.order_check: bool = settings.get("order_check", False)
        self.area_per_member: bool = settings.get("area") == "per-member"
        self.longest_reach: i64 = 1  # in squares, of anyone
        self.party = False  # whether anyone is a PC
        self.cavalry = False  # whether anyone is mounted

        # Within one action only.
        self.alarmed = vec[i64]()
        self.chain: i64 = 1
        self.thinned = False  # someone has come, gone or changed place since the phases were dealt

    def fighter(self, index: i64) -> Fighter:
        return cast(Fighter, self.units[index])
