"""All that the GM's page shows, as plain data. It holds every secret: a player's view must be built apart."""

from dataclasses import asdict
from functools import cache, lru_cache

from warband import library
from warband.core.keys import Key
from warband.core.system import System
from warband.core.turns import may_join
from warband.core.units import ACTIVE, NOBODY, Unit
from warband.files.document import parse
from warband.files.text import read_text
from warband.game.answers import answer_hint
from warband.game.game import Game
from warband.game.result import sentence
from warband.game.sitting import Sitting
from warband.game.stepping import PURPOSES, steps_of
from warband.rules import SYSTEMS, system_named
from warband.table.hub import Json, Viewer

SHOWN_FACTS = ("kind", "side", "group", "pc", "hidden", "status", "hp", "max_hp", "ac", "conditions", "squares")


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
    examples = []
    for name, path in library.examples().items():
        text = read_text(path)
        top = parse(text, name)
        about = text.partition("\n")[0].removeprefix("# ") if text.startswith("#") else ""
        examples.append({"example": name, "name": top["name"], "system": top["system"], "about": about})
    systems = [
        system_named(name)
        for name in SYSTEMS
        if __import__("os").path.exists(f"/work/main/src/warband/rules/{name}/system.py")
    ]
    return {
        "examples": examples,
        "systems": [
            {"name": one.name, "title": one.title, "modules": one.modules, "default_modules": one.default_modules}
            for one in systems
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
    shown = []
    for unit in units:
        facts = state["units"][unit.name]
        record = unit_view(unit, facts) | {"commander": unit.name in leaders, "riders": riders.get(unit.id, [])}
        record |= {"acting": in_turn(game, unit), "done": 0 < battle.round == unit.turned}
        shown.append(record if battle.mapped else record | {"card": asdict(game.card(unit.name))})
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
    if "members" in facts:
        full = len(facts.get("member_hp", ())) or facts["members"] + facts.get("fallen", 0)
        record |= {"members": facts["members"], "max_members": full}
    if facts.get("segment_squares"):
        record["segments"] = facts["segment_squares"]
    return record


@lru_cache(maxsize=8)
def focus_view(sitting: Sitting, revision: int, selected: str | None) -> Json | None:
    """The card and actions of the selected unit, or else of the active one."""
    game = sitting.game
    unit = next((one for one in game.battle.listed() if one.name == selected), game.battle.active())
    if unit is None or unit not in game.battle.listed():
        return None
    offers = game.offers(unit.name) if unit.status == ACTIVE and game.battle.round > 0 else []
    return {
        "name": unit.name,
        "selected": unit.name == selected,
        "card": asdict(game.card(unit.name)),
        "notes": unit.spec.get("notes", []),
        # As pairs, because a script would put names that are numbers out of order.
        "offers": [asdict(offer) | {"targets": list(offer.targets.items())} for offer in offers],
    }


def line_view(name: str, line: Json) -> Json:
    sums = [one["text"] for one in line["sums"]]
    return {"id": name, "text": sentence(line), "rule": line["rule"], "sums": sums, "hidden": line["hidden"]}


def log_tail(game: Game, depth: int) -> list[Json]:
    """The last `depth` lines, after one that stands for the rest if there are more."""
    lines: list[Json] = []
    for index in range(game.cursor, -1, -1):
        told = game.entries[index - 1].result.log if index else game.rulings
        for place in reversed(range(len(told))):
            if len(lines) == depth:
                return [{"id": "earlier"}, *reversed(lines)]
            lines.append(line_view(f"{index}.{place}", told[place]))
    return lines[::-1]


def question_view(question: Json | None) -> Json | None:
    if question is None:
        return None
    so_far = [line_view(str(place), line) for place, line in enumerate(question["log"])]
    return {**question, "log": [line for line in so_far if line["text"]], "hint": answer_hint(question)}
