"""What a player may see and do. Nothing that these return depends on a secret."""

from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any

from warband.core.errors import Refused
from warband.core.muster import find
from warband.core.system import Offer
from warband.core.units import ACTIVE, Unit
from warband.game import foresight
from warband.game.game import Game
from warband.game.permission import PLAYERS_KEYS, has_turn, own_units, players_step
from warband.game.showing import card_view, whole_view
from warband.game.sitting import Sitting
from warband.game.veil import Veil, listed

ODDS_RUNS = 2000
ODDS_SECONDS = 0.1


def player_view(sitting: Sitting, player: str | None = None) -> dict[str, Any]:
    """Plain data, not to be changed. With no player it is the shared screen's."""
    with sitting.database.lock:
        return whole_view(sitting.veil, sitting.pending, player)


def player_focus(veil: Veil, player: str | None, name: str) -> dict[str, Any]:
    """A unit's card, and for the player who holds it, what it can do now."""
    known = veil.game.battle
    twin = next((unit for unit in known.listed() if unit.name == name), None) or find(known, name)[0]
    holder = player if veil.holds(player, twin) else None
    if (twin.id, holder) not in veil.focused:
        offers = player_offers(veil, holder, twin) if holder and twin.status == ACTIVE else []
        veil.focused[twin.id, holder] = {
            "name": twin.name,
            "card": card_view(veil, twin),
            "notes": twin.spec.get("notes", []) if twin.spec.get("revealed") else [],
            # As pairs, because a script would put names that are numbers out of order.
            "offers": [asdict(offer) | {"targets": list(offer.targets.items())} for offer in offers],
        }
    return veil.focused[twin.id, holder]


def player_offers(veil: Veil, player: str, twin: Unit) -> list[Offer]:
    known = veil.game.battle
    offers = veil.game.offers(twin.name) if has_turn(known, twin) else []
    for offer in offers:
        offer.ask = tuple(key for key in offer.ask if key in PLAYERS_KEYS)
    return [offer for offer in offers if veil.holds(player, find(known, offer.keys.get("unit", twin.name))[0])]


def player_destinations(veil: Veil, player: str, step: str, keys: Mapping[str, Any]) -> list[list[int]]:
    known, mover = veil.game.battle, own_units(veil, player, keys["unit"])[0]
    return veil.game.system.destinations(known, mover, step, dict(keys)) if known.mapped else []


def player_template(veil: Veil, player: str, keys: Mapping[str, Any]) -> tuple[list[list[int]], list[str]]:
    return veil.game.system.template(veil.game.battle, own_units(veil, player, keys["unit"])[0], dict(keys))


def player_odds(veil: Veil, player: str, step: str, keys: Mapping[str, Any]) -> Callable[[], dict[str, Any]]:
    """The harm that a step may do, if the players know the numbers of all whom it would strike.

    What it returns does the work, on a copy, in any thread. A rout's chance is left out: leaders' numbers decide it.
    """
    known = veil.game.battle
    checked = players_step(veil, player, step, keys)[0]
    named = checked.get("target") or checked.get("targets") or player_template(veil, player, checked)[1]
    struck = [unit for name in listed(named) for unit in find(known, name)]
    if not struck or any(unit.id not in veil.exact for unit in struck):
        raise Refused("Odds would give away numbers that the GM has not revealed.")
    snapshot = veil.game.snapshot

    def work() -> dict[str, Any]:
        odds = foresight.odds(Game(snapshot, 0), checked.pop("do"), checked, ODDS_RUNS, ODDS_SECONDS)
        return {
            "damage": odds["damage"]["mean"],
            "members_lost": odds["members_lost"]["mean"],
            "kinds": sorted({unit.kind for unit in struck}),
            "chances": {key: odds["chances"][key] for key in ("hurt", "thinned")},
        }

    return work
