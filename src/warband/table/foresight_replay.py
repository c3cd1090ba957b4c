"""A typical battle as the page replays it."""

from warband.core.units import ACTIVE
from warband.forecast.typical import typical_battle
from warband.game.foresight import require_contest
from warband.game.game import Game
from warband.table.hub import Json
from warband.table.view import line_view, turns_together, unit_view


def frames(game: Game) -> list[Json]:
    """One for the start, and one for each turn: its log, who acted, and the units that it changed."""
    require_contest(game)
    told: list[Json] = []
    known: dict[str, Json] = {}
    announced: list[Json] = []
    before = None
    for number, (snapshot, log) in enumerate(typical_battle(game.system, game.snapshot, game.seed)):
        then = Game(snapshot, game.seed)
        state, units = then.to_dict(), then.battle.listed()
        log = [line for line in log if line["text"] or line["secret"]]
        cut = next_turn_begins(log, state["active"]) if before and before["round"] and not state["winner"] else len(log)
        lines, announced = announced + log[:cut], log[cut:]
        shown = {
            unit.name: unit_view(unit, state["units"][unit.name])
            | {"riders": [other.name for other in units if other.carrier == unit.id and other.status == ACTIVE]}
            for unit in units
        }
        groups = {unit.name: unit.group for unit in units if unit.group}
        joined = [line["units"][0] for line in lines if line["rule"] == "turn" and line["units"]]
        told.append(
            {
                "round": before["round"] if before else 0,
                "acted": [before["active"], *joined] if before else [],
                "winner": state["winner"],
                "units": [record for name, record in shown.items() if known.get(name) != record],
                "log": [
                    line_view(f"{number}.{place}", line) for place, line in enumerate(turns_together(lines, groups))
                ],
            }
        )
        known, before = shown, state
    return told


def next_turn_begins(log: list[Json], active: str | None) -> int:
    """A turn's log ends by announcing the next, which belongs with what that one does."""
    rounds = [place for place, line in enumerate(log) if line["rule"] == "round"]
    turns = [place for place, line in enumerate(log) if line["rule"] == "turn" and line["units"][:1] == [active]]
    return [*rounds, *turns, len(log)][0]
