"""What the GM's page shows of campaigns: the list, a roster, and a battle's tie to its roster."""

from functools import lru_cache

from warband.core.system import Offer
from warband.core.units import DISBANDED
from warband.game.campaign_homecoming import Fate
from warband.game.campaign_roster import Roster
from warband.game.sitting import Sitting
from warband.game.store import Store, StoreError
from warband.table.hub import Json, Viewer


def campaign_view(viewer: Viewer) -> Json:
    store, sitting = viewer.table.store, viewer.battle
    if sitting is None:
        return {"campaigns": store.campaigns()}
    if not isinstance(sitting, Roster):
        return {"campaign": tie_view(store, sitting)}
    away, fights = sitting.away(), sitting.fights()
    return {
        "roster": [{**unit, "away": away.get(unit["id"])} for unit in roster_view(sitting, sitting.revision)],
        "fights": [{**battle, "open": tag in fights} for tag, battle in sitting.battles().items()],
    }


def tie_view(store: Store, battle: Sitting) -> Json | None:
    """`open` is whether the battle has yet to be written back."""
    if battle.record.campaign is None:
        return None
    try:
        roster = store.open(battle.record.campaign)
    except StoreError:  # the battle can still be played, and opening the roster will say what is wrong
        return {"id": battle.record.campaign, "name": "Its campaign", "open": False}
    setup = roster.game.battle.setup
    return {"id": roster.id, "name": setup["name"], "open": battle.record.tag in setup.get("fights", {})}


@lru_cache(maxsize=2)
def roster_view(roster: Roster, revision: int) -> list[Json]:
    game = roster.game
    facts, shown = game.to_dict()["units"], []
    for unit in game.battle.listed():
        offers = [offer_view(offer, facts[unit.name]) for offer in game.system.camp_offers(game.battle, unit)]
        if offers or unit.status != DISBANDED:
            card, leader = vars(game.card(unit.name)), facts[unit.name]["leader"]
            shown.append({"id": unit.id, "name": unit.name, "leader": leader, "card": card, "offers": offers})
    return shown


def offer_view(offer: Offer, facts: Json) -> Json:
    """`values` are how the keys that it asks for stand now."""
    return vars(offer) | {"targets": list(offer.targets), "values": {key: facts.get(key) for key in offer.ask}}


def fate_view(fate: Fate) -> Json:
    return {**vars(fate), "changes": fate.changes}
