"""A player's whole view, put together from a list of what may be shown."""

import hashlib
import json
from dataclasses import asdict
from typing import Any

from warband.core import facts
from warband.core.units import ACTIVE, DOWN, NOBODY, STATUSES, Unit
from warband.game.answers import answer_hint
from warband.game.veil import Veil

LOG_LINES = 100
# Each state, with the share of full hp above which it holds, and the length of its bar.
HEALTH = (("hurt", 0.5, 0.75), ("bloodied", 0.25, 0.45), ("failing", 0, 0.2))


def health(unit: Unit, hp: int, full: int) -> tuple[str, float]:
    if unit.status == DOWN:
        return "down", 0
    if hp >= full:
        return "unhurt", 1
    return next(((word, bar) for word, above, bar in HEALTH if hp > above * full), ("down", 0))


def unit_view(veil: Veil, unit: Unit, sides: list[str]) -> dict[str, Any]:
    system, battle, known = veil.true.system, veil.true.battle, veil.game.battle
    twin, exact = known.units[unit.id], unit.id in veil.exact
    told = facts.common_facts(known, twin) | system.facts(known, twin)
    card = system.card(known, twin) if exact or unit.kind != "character" else None
    full = max(unit.max_hp, card.full_hp if card else 0)
    state, bar = health(unit, unit.hp, full)
    placed = battle.on_board(unit)
    # The twin may have begun a turn that the unit has not, and run away in it.
    stands = (battle, unit) if twin.carrier == unit.carrier else (known, twin)
    shown = {
        "name": unit.name,
        "kind": unit.kind,
        "side": unit.spec["side"],
        "side_index": sides.index(unit.spec["side"]),
        "group": unit.group or None,
        "pc": unit.pc,
        "ours": unit.id in veil.ours,
        "status": STATUSES[unit.status],
        "size": told["size"],
        "conditions": told["conditions"],
        "leader": told["leader"],
        "carrier": known.units[twin.carrier].name if twin.carrier != NOBODY else None,
        "squares": battle.grid.points(stands[1].squares) if placed else [],
        "segments": system.whereabouts(*stands).get("segments") if placed else None,
        "state": state,
        "health": bar,
        "pips": list(card.pips) if card and card.pips else None,
    }
    if exact and card:
        shown["card"] = asdict(card)
        if not unit.name_only:
            shown |= {"hp": unit.hp, "max_hp": unit.max_hp, "health": unit.hp / max(1, full)}
    if unit.spec.get("revealed"):
        shown["notes"] = told["notes"]
    return shown


def shared_view(veil: Veil) -> dict[str, Any]:
    game, known = veil.true, veil.game.battle
    sides = list(dict.fromkeys(unit.spec["side"] for unit in veil.seen))
    seen = {unit.id for unit in veil.seen}
    order = [known.units[index] for index in known.order if index in seen]
    acting = [unit.name for unit in order if known.acting(unit)]
    log = [line for line in game.log if veil.shows(line)]
    setup = game.battle.setup
    return {
        "system": game.system.name,
        "name": setup.get("name", ""),
        "round": game.battle.round,
        "active": acting[0] if acting else None,
        "acting": acting,
        "order": [unit.name for unit in order if unit.status == ACTIVE and known.rules.takes_turns(known, unit)],
        "terrain": setup.get("terrain", []),
        "picture": setup.get("picture"),
        "units": {unit.name: unit_view(veil, unit, sides) for unit in veil.seen},
        "log": [veil.line(line) for line in log[-LOG_LINES:]],
        "log_length": len(log),
    }


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:20]


def whole_view(veil: Veil, asked: dict[str, Any] | None, player: str | None) -> dict[str, Any]:
    """Its `revision` is a digest of the rest, so it changes only when something that the player sees does."""
    if not veil.shared:
        shared = shared_view(veil)
        veil.shared = {**shared, "revision": digest(shared)}
    question = veil.question(asked, player)
    own = {
        "yours": [unit.name for unit in veil.seen if veil.holds(player, unit)],
        "free": [unit.name for unit in veil.seen if veil.holding.free(veil.true.battle, unit)],
        "real_dice": player in veil.holding.rolling,
        "question": question and {**question, "hint": answer_hint(question)},
    }
    return {**veil.shared, **own, "revision": digest([veil.shared["revision"], own])}
