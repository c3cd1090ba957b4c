"""A player's whole view, put together from a list of what may be shown."""

import hashlib
import json
from dataclasses import asdict
from typing import Any

from warband.core import facts
from warband.core.system import Card
from warband.core.units import ACTIVE, DOWN, NOBODY, Unit
from warband.game.answers import answer_hint
from warband.game.permission import has_turn, may_cancel
from warband.game.veil import Veil

LOG_LINES = 60
PLAIN_FACTS = ("kind", "side", "group", "pc", "status", "conditions", "squares", "leader")
EXACT_FACTS = ("hp", "max_hp", "ac")
# Each state, with the share of full hp above which it holds, and the length of its bar.
HEALTH = (("hurt", 0.5, 0.75), ("bloodied", 0.25, 0.45), ("failing", 0, 0.2))


def health(unit: Unit, full: int) -> tuple[str, float]:
    if unit.status == DOWN:
        return "down", 0
    if unit.hp >= full:
        return "unhurt", 1
    return next(((word, bar) for word, above, bar in HEALTH if int(unit.hp) > above * full), ("down", 0))


def strength(told: dict[str, Any]) -> dict[str, Any]:
    """From a unit's facts, what anyone can count: a squad's members, or a troop's segments."""
    shown: dict[str, Any] = {}
    if "members" in told:
        full = len(told.get("member_hp", ())) or told["members"] + told.get("fallen", 0)
        shown |= {"members": told["members"], "max_members": full}
    if told.get("segment_squares"):
        shown["segments"] = told["segment_squares"]
    return shown


def card_view(veil: Veil, twin: Unit) -> dict[str, Any]:
    """Of an enemy, only how many of it stand. The switches are the GM's."""
    if twin.id not in veil.exact and twin.kind == "character":
        return asdict(Card())
    card = veil.game.system.card(veil.game.battle, twin)
    return asdict(card) | {"switches": {}} if twin.id in veil.exact else asdict(Card(pips=card.pips))


def unit_view(veil: Veil, unit: Unit, sides: list[str]) -> dict[str, Any]:
    """`unit` is the true one, which gives only its state of health. All else comes from its twin behind the veil."""
    system, known = veil.game.system, veil.game.battle
    twin = known.units[unit.id]
    told = facts.unit_facts(system, known, twin, set())
    full = max(unit.max_hp, system.card(known, twin).full_hp if unit.kind == "troop" else 0)
    (state, bar), owner = health(unit, full), known.rules.turn_owner(known, twin)
    shown = {
        "id": unit.name,
        "name": unit.name,
        **{fact: told[fact] for fact in PLAIN_FACTS},
        "side_index": sides.index(told["side"]),
        "state": state,
        "health": None if unit.name_only else bar,
        "acting": twin.status == ACTIVE and has_turn(known, twin),
        "done": 0 < known.round == owner.turned,
        "turn_of": owner.name,
        "carried": twin.carrier != NOBODY,
        **strength(told),
    }
    if unit.id in veil.exact:
        shown |= {fact: told[fact] for fact in EXACT_FACTS}
    return shown


def units_view(veil: Veil, sides: list[str]) -> list[dict[str, Any]]:
    units = [unit_view(veil, unit, sides) for unit in veil.seen]
    leaders, riders = {unit["leader"] for unit in units}, dict[str, list[str]]()
    known = veil.game.battle
    if not known.mapped:
        # A group is one card, that of the first who stands.
        ranked = sorted(zip(veil.seen, units, strict=True), key=lambda pair: (pair[0].status == ACTIVE, -pair[0].id))
        for face, shown in {unit.group or unit.id: (unit, shown) for unit, shown in ranked}.values():
            shown["card"] = card_view(veil, known.units[face.id])
    for twin in known.units:
        if twin.status == ACTIVE and twin.carrier != NOBODY:
            riders.setdefault(known.units[twin.carrier].name, []).append(twin.name)
    return [unit | {"commander": unit["name"] in leaders, "riders": riders.get(unit["name"], [])} for unit in units]


def log_view(veil: Veil) -> list[dict[str, Any]]:
    """Only the lines that are shown are numbered, so the numbers have no gaps."""
    log = [line for line in (*veil.true.log, *veil.game.log) if veil.shows(line)]
    return [{"id": number, **veil.line(log[number])} for number in range(len(log))[-LOG_LINES:]]


def shared_view(veil: Veil) -> dict[str, Any]:
    known = veil.game.battle
    sides = list(dict.fromkeys(unit.spec["side"] for unit in veil.seen))
    order = [known.units[index] for index in known.order if known.units[index].status == ACTIVE]
    return {
        "setup": {key: known.setup[key] for key in ("name", "terrain", "picture") if key in known.setup},
        "round": known.round,
        "active": next((unit.name for unit in order if known.acting(unit)), None),
        "order": [unit.name for unit in order if known.rules.takes_turns(known, unit)],
        "sides": sides,
        "units": units_view(veil, sides),
        "log": log_view(veil),
    }


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:20]


def whole_view(veil: Veil, pending: dict[str, Any] | None, player: str | None) -> dict[str, Any]:
    """Its `revision` is a digest of the rest, so it changes only when something that the player sees does."""
    if not veil.shared:
        shared = shared_view(veil)
        veil.shared = {**shared, "free": free(veil), "revision": digest(shared)}
    question = veil.question(pending, player)
    if question:
        question |= {"hint": answer_hint(question), "may_cancel": may_cancel(veil, pending, player)}
    own = {
        "yours": [unit.name for unit in veil.seen if veil.holds(player, unit)],
        "real_dice": player in veil.holding.rolling,
        "question": question,
        "waiting": bool(player and pending and pending.get("by") == player and not question),
    }
    return {**veil.shared, **own, "revision": digest([veil.shared["revision"], own])}


def free(veil: Veil) -> list[str]:
    return [unit.name for unit in veil.seen if veil.holding.free(veil.game.battle, veil.game.battle.units[unit.id])]
