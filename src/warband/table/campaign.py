"""Requests that begin a campaign, march its roster out, and bring it home."""

import re

from warband import library
from warband.core.errors import Refused
from warband.core.scribe import Question
from warband.core.units import ACTIVE
from warband.files.encounter import read_encounter, read_upload
from warband.game import preferences
from warband.game.campaign import Campaign, SavedGame, first_camp
from warband.game.campaign_homecoming import Homecoming, free_name
from warband.game.campaign_marching import absent, friendly_side
from warband.game.game import Game, begin
from warband.game.result import sentence
from warband.game.sitting import Sitting
from warband.table.campaign_view import fate_view
from warband.table.hub import Json, Viewer, request
from warband.table.view import shelf

MAP_SIZE = [24, 16]


def campaign_of(viewer: Viewer) -> Campaign:
    """That of the open roster, or of the open battle."""
    return Campaign(viewer.table.store, viewer.sitting.record.campaign or viewer.sitting.id)


def example_game(name: str) -> Game:
    if name not in library.examples():
        raise Refused(f"There is no example called '{name}'.")
    return begin(read_encounter(library.examples()[name]))


@request("campaign_new")
def new(viewer: Viewer, name: str, system: str, rules: list[str] | None = None) -> None:
    if not name:
        raise Refused("A campaign needs a name.")
    modules: Json = {} if rules is None else {"rules": rules}
    viewer.table.show(viewer, Campaign.begin(viewer.table.store, name, system, **modules).roster)


def sides_view(campaign: Campaign, game: Game) -> Json:
    sides = list(dict.fromkeys(unit.spec["side"] for unit in game.battle.listed()))
    return {"sides": sides, "side": friendly_side(game.battle, campaign.game.battle.setup["side"])}


@request("campaign_muster")
def muster(viewer: Viewer, campaign: str) -> Json:
    """Who can go, and who cannot; and the examples to go into or, from a battle, its sides."""
    own, here = Campaign(viewer.table.store, campaign), viewer.sitting
    away = absent(own.roster, here.game, here.record.tag)
    listed = own.game.battle.listed()
    units = [unit.name for unit in listed if unit.status == ACTIVE and unit.id not in away]
    roll = {"units": units, "unfit": [unit.name for unit in listed if unit.status != ACTIVE and unit.id not in away]}
    if here is not own.roster:
        return {**roll, **sides_view(own, here.game)}
    suited = [one for one in shelf()["examples"] if one["system"] == own.game.system.name]
    return {**roll, "examples": [one | sides_view(own, example_game(one["example"])) for one in suited]}


@request("campaign_march")
def march(viewer: Viewer, campaign: str, units: list[str], side: str | None, to: Json) -> None:
    """`to` has an `example`, a file's `text`, or a new field's `name`. With none it is the open battle."""
    where: Game | SavedGame | Json
    if "example" in to:
        where = example_game(to["example"])
    elif "text" in to:
        where = begin(read_upload(to["text"], to["name"]))
    elif "name" in to:
        where = {"name": to["name"], "map": {"size": MAP_SIZE} if to["mapped"] else None}
    else:
        where = SavedGame(viewer.sitting)
    viewer.table.show(viewer, Campaign(viewer.table.store, campaign).fight(where, units, side).sitting)


def ends_with_real_dice(sitting: Sitting) -> bool:
    try:
        asks = preferences.asking(sitting.preferences, sitting.game.battle, sitting.holding, {"do": "end"})
        sitting.game.rehearse("end", {}, None, asks)
    except Question:
        return True
    return False


@request("campaign_summary")
def summary(viewer: Viewer, edits: Json, side: str | None = None) -> Json:
    """What would come home. For a battle with no campaign, also what one might be called and which could join it."""
    sitting, store = viewer.sitting, viewer.table.store
    told: Json = {"dice": ends_with_real_dice(sitting), "revision": sitting.revision}
    if sitting.record.campaign:
        return told | {"fates": [*map(fate_view, campaign_of(viewer).summary(SavedGame(sitting), edits))]}
    others = store.campaigns()
    told |= {"campaigns": [one for one in others if one["system"] == sitting.game.system.name], "fates": []}
    if not sitting.game.battle.listed():
        return told
    fought = re.sub("^The ", "the ", sitting.game.battle.setup.get("name", ""))[:50]
    name = free_name(f"Veterans of {fought}" if fought else "A new campaign", {one["name"] for one in others})
    camp = first_camp(sitting, name, side)
    fates = Homecoming(camp, camp.battle.setup["fights"], sitting.game, sitting.record.tag, edits).summary()
    return told | {"fates": [*map(fate_view, fates)], "name": name, "side": camp.battle.setup["side"]}


@request("campaign_home")
def bring_home(viewer: Viewer, edits: Json, revision: int, name: str = "", side: str | None = None) -> None:
    fight = SavedGame(viewer.sitting)
    fight.sitting.require_current(revision)
    if fight.sitting.record.campaign:
        (campaign := campaign_of(viewer)).bring_home(fight, edits)
    else:
        campaign = Campaign.from_survivors(viewer.table.store, fight, name, side, edits)
    viewer.table.show(viewer, campaign.roster)


@request("campaign_preview")
def preview(viewer: Viewer, step: str, keys: Json) -> Json:
    """What a step would come to, such as its price. Nothing, if that hangs on dice."""
    result = viewer.sitting.game.rehearse(step, keys).entry.result
    return {"text": "" if result.rolls else " ".join(map(sentence, result.log))}


@request("campaign_recall")
def call_back(viewer: Viewer) -> None:
    campaign = campaign_of(viewer)
    campaign.call_back(SavedGame(viewer.sitting))
    viewer.table.show(viewer, campaign.roster)
