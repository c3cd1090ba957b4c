"""The state of a B/X fight, and of each unit in it."""

from typing import Any, Final, cast, final

from librt.vecs import append, vec
from mypy_extensions import i64

from warband.core.battle import Battle, Rules
from warband.core.units import NOBODY, Spec, Unit
from warband.rules.basic.arms import Arm, arms_of, best_arm
from warband.rules.basic.kits import Armoury, Loadout
from warband.rules.basic.tables import cha_modifier, saves_at, to_hit_at

# What calls for a check of loyalty or morale, as bits.
FIRST_DEATH: Final = 1
HALF_STRENGTH: Final = 2
LEADER_LOST: Final = 4
CALLED: Final = 8

UNSET: Final = -1


@final
class Combatant(Unit):
    """A character, a monster or a squad. A squad's `routed` is B12's retreat.

    What lasts from one adventure to the next (level, XP, kit, coin) is in its spec.
    """

    def __init__(self, spec: Spec, armoury: Armoury) -> None:
        super().__init__(spec)
        squad = "squad" in spec
        level: int = spec.get("level", 0 if squad else 1)
        loadout = Loadout(armoury, spec) if squad else None
        attacks: list[Spec] = spec.get("attacks", []) if loadout is None else loadout.attacks
        usual = to_hit_at(level) if squad else 0
        to_hit: int = spec["to_hit"] if "to_hit" in spec else attacks[0].get("bonus", usual) if attacks else usual
        self.squad = squad
        self.level = level
        self.loadout = loadout
        self.to_hit: i64 = to_hit
        self.arms = arms_of(attacks, spec.get("full_attack", []), to_hit)
        self.melee: Arm | None = best_arm(self.arms, False)
        self.ranged: Arm | None = best_arm(self.arms, True)
        self.archer: bool = len(self.arms) > 0 and self.arms[0].range > 0
        self.saves: dict[str, int] = {**saves_at(level, armoury.saves if squad else "fighter"), **spec.get("saves", {})}
        self.immunities: list[str] = spec.get("immunities", [])
        self.morale: i64 = spec.get("morale", UNSET)
        self.charm: i64 = cha_modifier(spec.get("scores", {}).get("cha", 10))
        self.frontage: i64 = spec.get("frontage", 10)
        self.loyalty: i64 = spec.get("loyalty", UNSET)
        # B6. A creature's Hit Dice were not earned in its leader's service.
        self.devotion: i64 = 0 if spec.get("mistreated") or ("hp" in spec and "kit" not in spec) else max(0, level)
        self.each_hp: i64 = spec.get("hp", armoury.numbers["member_hp"] + armoury.numbers["hp_per_level"] * level)

        self.moved = False
        self.acted = False
        self.loaded: i64 = 0  # B24: the first round in which it can shoot again
        self.began: i64 = spec.get("squad", 1)  # how many of it came into this fight
        self.checked: i64 = 0  # the causes that it has checked for in this fight
        self.mourned = False  # its death has been noticed
        self.patience: i64 = 0  # turns that the autopilot has held it back
        self.recruited = False  # B2, in this visit

        self.member_hp = vec[i64]([self.each_hp for _ in range(spec.get("squad", 0))])
        self.members: i64 = len(self.member_hp)
        self.arrows: i64 = 0 if loadout is None else spec.get("arrows", int(loadout.most_arrows))
        self.dropped = False  # B23
        self.bereaved = False  # a PC of its side has died in this fight
        self.passes: i64 = 0  # B13, today

        # Within one step only.
        self.quarry: i64 = NOBODY  # the squad that it will attack together with its group
        self.drawn: Arm | None = None  # and with what
        self.excused: list[str] = []  # rules that it was already breaking before an edit

        self.threat = 1 + max([int(arm.worth) for arm in self.arms], default=0) + 10 * self.steady_damage
        if loadout is not None:
            self.kind = "squad"
            self.shapeable = True
            self.ac = spec.get("ac", 10 + int(loadout.armor + loadout.shield))
            self.threat *= min(self.members, 3 * self.arms[0].ranks)
            self.recount()
        self.threat *= max(2, 24 - self.ac)  # hp behind a high AC cost more

    def recount(self) -> None:
        """A squad's totals, from its hp grid. B15: three members cover two squares."""
        hp: i64 = 0
        members: i64 = 0
        for own in self.member_hp:
            hp += own
            members += 1 if own > 0 else 0
        self.hp = hp
        self.max_hp = self.each_hp * len(self.member_hp)
        self.members = members
        self.area = max(1, (2 * members + 2) // 3) * self.width * self.width

    def saved(self) -> list[str]:
        own = ["moved", "acted", "loaded", "began", "checked", "mourned", "patience", "recruited"]
        squad = ["member_hp", "members", "area", "arrows", "dropped", "bereaved", "passes"]
        return super().saved() + own + (squad if self.squad else [])

    def copy_from(self, other: Unit) -> None:
        super().copy_from(other)
        twin = cast(Combatant, other)
        self.moved = twin.moved
        self.acted = twin.acted
        self.loaded = twin.loaded
        self.began = twin.began
        self.checked = twin.checked
        self.mourned = twin.mourned
        self.patience = twin.patience
        self.recruited = twin.recruited
        if self.squad and twin.squad:
            self.copy_squad(twin)

    def copy_squad(self, twin: "Combatant") -> None:
        if len(self.member_hp) != len(twin.member_hp):
            self.member_hp = vec[i64]([0] * len(twin.member_hp))
        for index in range(len(twin.member_hp)):
            self.member_hp[index] = twin.member_hp[index]
        self.members = twin.members
        self.area = twin.area
        self.arrows = twin.arrows
        self.dropped = twin.dropped
        self.bereaved = twin.bereaved
        self.passes = twin.passes

    def headcount(self) -> i64:
        return self.members if self.squad else super().headcount()

    def kit(self) -> Loadout:
        assert self.loadout is not None
        return self.loadout


@final
class Fight(Battle):
    def __init__(self, rules: Rules, setup: dict[str, Any]) -> None:
        super().__init__(rules, setup, 6)
        settings: dict[str, Any] = setup.get("settings", {})
        self.armoury = Armoury(settings)
        self.defending: bool = settings.get("defence") == "player"
        self.descending: bool = settings.get("armor_class") == "descending"
        self.range_bands: bool = settings.get("range_bands", False)
        self.bowmen = False  # whether any squad shoots

        # Worked out when first needed, or within one action only.
        self.lineup = vec[i64]()  # every unit, in its order within its side
        self.side_ids = vec[i64]()
        self.side_rolls = vec[i64]()
        self.victims = vec[i64]()  # the first `aimed` are whom the attack in hand may fall on
        self.aimed: i64 = 0
        self.assigning = False  # B18: the GM is asked who takes it
        self.bloodied = False  # someone has died or fled since checks were last looked for

    def combatant(self, index: i64) -> Combatant:
        return cast(Combatant, self.units[index])

    def aim_at(self, target: Unit) -> None:
        """Add one to the victims."""
        if self.aimed == len(self.victims):
            self.victims = append(self.victims, 0)
        self.victims[self.aimed] = target.id
        self.aimed += 1
