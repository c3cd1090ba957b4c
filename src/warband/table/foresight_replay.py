"""A typical battle as the page replays it."""

from warband.core.battle import Battle
from warband.core.facts import unit_facts, winner
from warband.core.snapshot import restore
from warband.core.system import System
from warband.core.units import ACTIVE, Unit
from warband.forecast.typical import typical_battle
from warband.game.foresight import require_contest
from warband.game.game import Game
from warband.game.result import turns_together
from warband.table.hub import Json
from warband.table.view import line_view, unit_view


def frames(game: Game) -> list[Json]:
    """One for the start, and one for each turn: its log, who acted, and the units that it changed."""
    require_contest(game)
    told: list[Json] = []
    announced: list[Json] = []
    records: list[Json] = []
    played, acting = 0, None
    for number, (snapshot, log) in enumerate(typical_battle(game.system, game.snapshot, game.seed)):
        battle = restore(game.system, snapshot)
        active, won = battle.active(), winner(battle)
        log = [line for line in log if line["text"] or line["secret"]]
        cut = next_turn_begins(log, active.name) if played and active and not won else len(log)
        lines, announced = announced + log[:cut], log[cut:]
        groups = {unit.name: unit.group for unit in battle.units if unit.group}
        same = {unit.id for unit, old, new in zip(battle.units, records, snapshot["units"], strict=False) if old == new}
        changed = [unit for unit in battle.listed() if unit.id not in same or unit.carries]
        told.append(
            {
                "round": played,
                "acted": [acting, *(line["units"][0] for line in lines if line["rule"] == "turn" and line["units"])],
                "winner": won,
                "units": [piece(game.system, battle, unit) for unit in changed],
                "log": [line_view(f"{number}.{at}", line) for at, line in enumerate(turns_together(lines, groups))],
            }
        )
        records, played, acting = snapshot["units"], battle.round, active.name if active else None
    return told


def piece(system: System, battle: Battle, unit: Unit) -> Json:
    riders = [other.name for other in battle.units if other.carrier == unit.id and other.status == ACTIVE]
    return unit_view(unit, unit_facts(system, battle, unit, set())) | {"riders": riders}


def next_turn_begins(log: list[Json], active: str) -> int:
    """A turn's log ends by announcing the next, which belongs with what that one does."""
    rounds = [place for place, line in enumerate(log) if line["rule"] == "round"]
    turns = [place for place, line in enumerate(log) if line["rule"] == "turn" and line["units"][:1] == [active]]
    return [*rounds, *turns, len(log)][0]
