"""What a player may see and do. Nothing that these return depends on a secret."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from warband.core.system import Offer
from warband.game.permission import own_units
from warband.game.showing import whole_view
from warband.game.sitting import Sitting

GM_ASKS = ("modifier", "force")


def player_view(sitting: Sitting, player: str | None = None) -> dict[str, Any]:
    """Plain data, not to be changed. With no player it is the shared screen's."""
    with sitting.database.lock:
        return whole_view(sitting.veil, sitting.question, player)


def player_offers(sitting: Sitting, player: str, unit: str) -> list[Offer]:
    veil = sitting.veil
    offers = veil.game.system.offers(veil.game.battle, own_units(veil, player, unit)[0])
    return [replace(offer, ask=tuple(key for key in offer.ask if key not in GM_ASKS)) for offer in offers]


def player_destinations(
    sitting: Sitting, player: str, unit: str, step: str, keys: Mapping[str, Any]
) -> list[list[int]]:
    veil = sitting.veil
    mover = own_units(veil, player, unit)[0]
    return veil.game.system.destinations(veil.game.battle, mover, step, dict(keys)) if veil.game.battle.mapped else []


def player_template(
    sitting: Sitting, player: str, unit: str, keys: Mapping[str, Any]
) -> tuple[list[list[int]], list[str]]:
    veil = sitting.veil
    return veil.game.system.template(veil.game.battle, own_units(veil, player, unit)[0], dict(keys))
