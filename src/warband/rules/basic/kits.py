"""Kits, weapons and slots (B26 to B30), with whatever a campaign has changed."""

from typing import Any, Final, final

from mypy_extensions import i64

from warband.core.units import Spec, omitting

KITS: Final[dict[str, Spec]] = {
    "rabble": {"least_armor": 0, "most_armor": 0, "shield": 0, "weapons": ["improvised"], "speed": 40,
               "laden_speed": 30, "quiet": True},
    "light": {"least_armor": 0, "most_armor": 2, "shield": 1, "weapons": ["light", "spear"], "speed": 40,
              "laden_speed": 30, "quiet": True, "two_hands": ["spear"]},
    "heavy": {"least_armor": 3, "most_armor": 5, "shield": 2, "weapons": ["heavy", "two-handed", "spear"],
              "speed": 20, "quiet": False, "two_hands": ["two-handed"]},
    "archers": {"least_armor": 0, "most_armor": 2, "shield": 0, "weapons": ["bow", "crossbow"], "speed": 30,
                "quiet": True},
}  # fmt: skip
KIT_RULES: Final = {"rabble": "B26", "light": "B27", "heavy": "B28", "archers": "B29"}
WEAPONS: Final[dict[str, Spec]] = {
    "improvised": {"damage": "1d4", "slots": 1},
    "light": {"damage": "1d6", "slots": 1},
    "heavy": {"damage": "1d8", "slots": 1},
    "two-handed": {"damage": "1d10", "slots": 2},
    "spear": {"damage": "1d6", "slots": 2},
    "bow": {"damage": "1d6", "slots": 2, "range": 50},
    "crossbow": {"damage": "1d10", "slots": 2, "range": 80},
    "knife": {"damage": "1d4", "slots": 1},
}
NUMBERS: Final = {"member_hp": 4, "hp_per_level": 3, "slots": 10, "rations": 1, "quiver": 10, "spare_slots": 2}
PRICED: Final = ("light-armor", "heavy-armor", "small-shield", "large-shield", *WEAPONS, "quiver")
# A creature's own numbers, each with the kit keys that take its place.
REPLACED_BY: Final = {"ac": ("kit", "armor", "shield"), "attacks": ("kit", "weapon"), "full_attack": ("kit", "weapon"),
                      "speed": ("kit",)}  # fmt: skip


def displaced(gear: Spec) -> list[str]:
    return [own for own, keys in REPLACED_BY.items() if any(key in gear for key in keys)]


@final
class Armoury:
    """The campaign's numbers."""

    def __init__(self, settings: dict[str, Any]) -> None:
        self.kits = {name: {**kit, **settings.get("kits", {}).get(name, {})} for name, kit in KITS.items()}
        self.weapons = {name: {**one, **settings.get("weapons", {}).get(name, {})} for name, one in WEAPONS.items()}
        self.numbers: dict[str, int] = {name: settings.get(name, number) for name, number in NUMBERS.items()}
        self.prices: dict[str, int] = settings.get("prices", {})
        self.wage: int = settings.get("wage", 0)
        self.saves: str = settings.get("saves", "fighter")

    def attack(self, weapon: str) -> Spec:
        return {"name": weapon, **omitting(self.weapons[weapon], ["slots"])}


@final
class Loadout:
    """What each member of a squad carries. A creature's own `attacks` stand in place of the kit's weapon."""

    def __init__(self, armoury: Armoury, spec: Spec) -> None:
        self.name: str = spec.get("kit", "rabble")
        kit = armoury.kits[self.name]
        numbers = armoury.numbers
        self.kit = kit
        self.armor: i64 = spec.get("armor", kit["least_armor"])
        self.shielded: bool = spec.get("shield", False)
        # A shield that the kit does not allow, and the GM does, is a small one.
        self.shield: i64 = max(1, kit["shield"]) if self.shielded else 0
        self.weapon: str = spec.get("weapon", (kit["weapons"] or ["improvised"])[0])
        self.arms = [self.weapon, "knife"] if armoury.weapons[self.weapon].get("range") else [self.weapon]
        self.attacks: list[Spec] = spec.get("attacks") or [armoury.attack(name) for name in self.arms]
        if all(attack.get("range") for attack in self.attacks):
            self.attacks = [*self.attacks, armoury.attack("knife")]
        self.shoots = any(attack.get("range") for attack in self.attacks)
        self.quivers: i64 = spec.get("quivers", 1 if self.shoots else 0)
        self.most_arrows: i64 = self.quivers * numbers["quiver"]
        self.carried: i64 = spec.get("carried", 0)
        self.filling: list[tuple[str, int]] = [
            ("armour", int(self.armor)),
            ("shield", int(self.shield)),
            *[(name, armoury.weapons[name]["slots"]) for name in self.arms],
            ("quivers", int(self.quivers)),
            ("rations", numbers["rations"]),
        ]
        self.slots: i64 = sum([slots for _, slots in self.filling])
        self.unused: i64 = numbers["slots"] - self.slots
        self.spare: i64 = numbers["spare_slots"]
        self.speed: i64 = spec.get("speed", kit["speed"])
        self.laden_speed: i64 = spec.get("speed", min(kit["speed"], kit.get("laden_speed", kit["speed"])))

    def portage(self, members: i64) -> i64:
        """B30."""
        return max(0, self.unused) * members

    def pace(self, members: i64) -> i64:
        """B27: full speed takes two empty slots a member, after what is carried."""
        return self.speed if self.unused * members - self.carried >= self.spare * members else self.laden_speed

    def pieces(self) -> dict[str, int]:
        """What each member has, by the names of the campaign's prices. Armour is counted in points."""
        heavy = self.name == "heavy"
        armour = {"heavy-armor" if heavy else "light-armor": int(self.armor)}
        shield = {"large-shield" if heavy else "small-shield": 1} if self.shielded else {}
        return {**armour, **shield, **dict.fromkeys(self.arms, 1)}
