"""All that the GM's page shows, as plain data. It holds every secret: a player's view must be built apart."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import islice

from warband import library
from warband.core.keys import Key
from warband.core.system import Offer, System
from warband.core.turns import may_join
from warband.core.units import ACTIVE, NOBODY, WAITING, Unit
from warband.files.encounter import read_upload
from warband.files.text import read_text
from warband.game.answers import answer_hint
from warband.game.game import Game, begin
from warband.game.result import sentence, turns_together
from warband.game.showing import strength
from warband.game.sitting import Sitting
from warband.game.stepping import PURPOSES, steps_of
from warband.rules import SYSTEMS, system_named
from warband.table.hub import Json, Viewer

SHOWN_FACTS = ("kind", "side", "group", "pc", "hidden", "status", "hp", "max_hp", "ac", "conditions", "squares")
BARRED_TARGETS = 8


def gm_view(viewer: Viewer) -> Json:
    if viewer.battle is None:
        return {"screen": "home", "battles": viewer.table.store.battles(), "shelf": shelf()}
    sitting = viewer.battle
    return {
        "screen": "battle",
        **battle_view(sitting, sitting.revision),
        "focus": focus_view(sitting, sitting.revision, viewer.selected),
        "log": log_tail(sitting.game, viewer.log_depth),
        "question": question_view(sitting.question),
        "preferences": sitting.preferences,
    }


@cache
def shelf() -> Json:
    """What a new battle can begin from."""
    return {
        "examples": [example_view(name, read_text(path)) for name, path in library.examples().items()],
        "systems": [
            {"name": one.name, "title": one.title, "modules": one.modules, "default_modules": one.default_modules}
            for one in map(system_named, SYSTEMS)
        ],
    }


def example_view(name: str, text: str) -> Json:
    """An example's first line is a comment that says what it is about."""
    battle = begin(read_upload(text, name)).battle
    return {
        "example": name,
        "about": text.partition("\n")[0].removeprefix("# "),
        **{key: battle.setup.get(key) for key in ("name", "system", "terrain")},
        "pieces": [
            {"side_index": unit.side, "many": unit.spec.get("squad", 1), "mass": unit.shapeable}
            | {"squares": battle.grid.points(unit.squares)}
            for unit in battle.units
            if unit.carrier == NOBODY
        ],
    }


def key_view(key: Key) -> Json:
    plain = {name: getattr(key, name) for name in ("name", "kind", "help", "required", "choices")}
    return {**plain, "keys": [key_view(inner) for inner in key.keys]}


@cache
def system_view(system: System) -> Json:
    """What forms are drawn from."""
    steps = {
        name: {"who": step.who, "help": step.help, "modifies": step.modifies, "keys": [*map(key_view, step.keys)]}
        for name, step in steps_of(system).items()
    }
    return {
        "name": system.name,
        "title": system.title,
        "modules": system.modules,
        "rules": system.rule_names,
        "steps": steps,
        "unit_keys": [key_view(key) for key in system.unit_keys],
        "purposes": PURPOSES,
    }


def in_turn(game: Game, unit: Unit) -> bool:
    """Whether it is having its turn, or would join its group's by acting."""
    battle = game.battle
    owner = battle.rules.turn_owner(battle, unit)
    return unit.status == ACTIVE and (battle.acting(owner) or may_join(battle, unit))


# The revision is there to key the cache: pages that look at one battle share the work.
@lru_cache(maxsize=4)
def battle_view(sitting: Sitting, revision: int) -> Json:
    game = sitting.game
    state, battle = game.to_dict(), game.battle
    units = battle.listed()
    leaders = {facts["leader"] for facts in state["units"].values()}
    riders: dict[int, list[str]] = {}
    for unit in units:
        if unit.status == ACTIVE:
            riders.setdefault(unit.carrier, []).append(unit.name)
    # A group is one card, that of the first who stands.
    faces = {unit.group: unit for unit in sorted(units, key=lambda unit: (unit.status == ACTIVE, -unit.id))}
    shown = []
    for unit in units:
        facts = state["units"][unit.name]
        record = unit_view(unit, facts) | {"commander": unit.name in leaders, "riders": riders.get(unit.id, [])}
        owner = battle.rules.turn_owner(battle, unit)
        record |= {"acting": in_turn(game, unit), "done": 0 < battle.round == owner.turned, "turn_of": owner.name}
        if unit.status == WAITING:
            record["squares"] = battle.grid.points(unit.squares)
        if not battle.mapped and (not unit.group or faces[unit.group] is unit):
            record["card"] = vars(game.card(unit.name))
        shown.append(record)
    return {
        "battle": sitting.id,
        "revision": revision,
        "system": system_view(game.system),
        "setup": battle.setup,
        "sides": list(battle.sides),
        "units": shown,
        **{name: state[name] for name in ("round", "active", "order", "winner")},
        "history": {"undo": game.cursor > 0, "redo": game.cursor < len(game.entries)},
    }


def unit_view(unit: Unit, facts: Json) -> Json:
    record = {"id": unit.name, "name": unit.name, **{name: facts[name] for name in SHOWN_FACTS}}
    record |= {"side_index": unit.side, "arrives": unit.arrives, "carried": unit.carrier != NOBODY}
    record["ends"] = {effect.name: effect.ends for effect in unit.effects if effect.ends}
    return record | strength(facts)


@lru_cache(maxsize=8)
def focus_view(sitting: Sitting, revision: int, selected: str | None) -> Json | None:
    """The card and actions of the selected unit, or else of the active one."""
    game = sitting.game
    active = game.battle.active()
    unit = next((one for one in game.battle.listed() if one.name == selected), active)
    if unit is None or unit not in game.battle.listed():
        return None
    offers = game.offers(unit.name) if unit.status == ACTIVE and game.battle.round > 0 else []
    if active and active.status == ACTIVE and active.opposes(unit):
        offers = [*aimed_at(game.offers(active.name), unit), *offers]
    owner = game.battle.rules.turn_owner(game.battle, unit)
    company = [
        one.name
        for one in game.battle.units
        if one is not unit and one.status == ACTIVE and game.battle.rules.turn_owner(game.battle, one) is owner
    ]
    return {
        "company": [[name, vars(game.card(name))] for name in company],
        "name": unit.name,
        "selected": unit.name == selected,
        "card": vars(game.card(unit.name)),
        "notes": unit.spec.get("notes", []),
        "turn_step": game.system.turn_step(game.battle, unit),
        "offers": [offer_view(offer) for offer in offers],
    }


def offer_view(offer: Offer) -> Json:
    """Of the targets that are barred, only the likeliest are listed. Any other can still be clicked."""
    legal = sum(not why_not for why_not in offer.targets.values())
    # As pairs, because a script would put names that are numbers out of order.
    return vars(offer) | {"targets": list(offer.targets.items())[: legal + BARRED_TARGETS]}


def aimed_at(offers: list[Offer], enemy: Unit) -> list[Offer]:
    """What the active unit may do to the enemy that the GM has clicked on."""
    return [
        replace(offer, label=f"{offer.keys['unit']} · {offer.label}", targets={enemy.name: ""})
        for offer in offers
        if offer.pick == "target" and not offer.why_not and offer.targets.get(enemy.name) == ""
    ]


def line_view(name: str, line: Json) -> Json:
    sums = [one["text"] for one in line["sums"]]
    return {"id": name, "text": sentence(line), "rule": line["rule"], "sums": sums, "hidden": line["hidden"]}


def newest_first(game: Game) -> Iterator[Json]:
    for index in range(game.cursor, -1, -1):
        told = game.entries[index - 1].result.log if index else game.rulings
        for place, line in reversed(list(enumerate(told))):
            yield line | {"id": f"{index}.{place}"}


def log_tail(game: Game, depth: int) -> list[Json]:
    """The last `depth` lines, after one that stands for the rest if there are more."""
    groups = {unit.name: unit.group for unit in game.battle.units if unit.group}
    newest = list(islice(turns_together(newest_first(game), groups), depth + 1))
    lines = [line_view(line["id"], line) for line in reversed(newest[:depth])]
    return [{"id": "earlier"}, *lines] if len(newest) > depth else lines


def question_view(question: Json | None) -> Json | None:
    if question is None:
        return None
    so_far = [line_view(str(place), line) for place, line in enumerate(question["log"])]
    return {**question, "log": [line for line in so_far if line["text"]], "hint": answer_hint(question)}
