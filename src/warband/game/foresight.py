"""Forecasts, odds and balance for a game as it stands."""

from bisect import bisect
from collections import deque
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any

from warband.core.errors import Refused, suggest
from warband.core.gm import require_numbers
from warband.core.muster import find
from warband.core.snapshot import restore
from warband.core.system import Offer, objection
from warband.core.units import WAITING, Unit
from warband.forecast.balance import search
from warband.forecast.odds import sample
from warband.forecast.report import report
from warband.forecast.running import run
from warband.game.stepping import bound, perform, understand

if TYPE_CHECKING:
    from warband.game.game import Game

MOST_BATTLES = 100_000_000
MOST_OF_A_UNIT = 100
Reports = Generator[dict[str, Any], None, None]


def final(reports: Iterator[dict[str, Any]]) -> dict[str, Any]:
    return deque(reports, maxlen=1)[0]


def unnumbered(game: "Game") -> dict[str, list[str]]:
    """The PCs who are only names or have no attack, each with the figures that a forecast lacks."""
    lacking = {}
    for unit in game.battle.listed():
        armed = any(unit.spec.get(key) for key in ("attacks", "abilities", "damage_per_round"))
        keys = [key for key in ("ac", "hp") if unit.name_only and key not in unit.spec]
        if unit.pc and unit.status <= WAITING and (keys or not armed):
            lacking[unit.name] = keys + ["damage_per_round"] * (not armed)
    return lacking


def numbered(game: "Game", figures: Mapping[str, Mapping[str, int]]) -> "Game":
    """A copy in which these figures, by PC, stand in for those that are lacking."""
    for name, keys in unnumbered(game).items():
        if given := {key: value for key, value in figures.get(name, {}).items() if key in keys}:
            game = game.after("set", unit=name, **given)
    return game


def require_contest(game: "Game") -> None:
    require_numbers(game.battle.listed())
    if len({unit.side for unit in game.battle.listed() if unit.status <= WAITING}) < 2:
        raise Refused("A forecast needs standing units on two sides.")


def forecasts(game: "Game", battles: int, jobs: int | None = None) -> Reports:
    """The forecast as it fills in. Closing the generator stops it."""
    start = game.battle
    require_contest(game)
    if not 1 <= battles <= MOST_BATTLES or (jobs is not None and not 1 <= jobs <= 256):
        raise Refused(f"A forecast is of 1 to {MOST_BATTLES:,} battles, in 1 to 256 jobs.")
    with closing(run(game.snapshot, battles, game.seed, jobs)) as totals:
        for so_far in totals:
            yield report(start, so_far, battles, game.seed)


def with_turn(game: "Game", name: str) -> "Game":
    """The game itself if it is the unit's turn, and otherwise a copy in which it is."""
    battle, unit = game.battle, find(game.battle, name)[0]
    return game if battle.acting(battle.rules.turn_owner(battle, unit)) else game.after("turn", unit=name)


def aimed_step(game: "Game", unit: str, action: str, target: str) -> tuple[str, dict[str, Any]]:
    """The step that an action's name means, pointed at the target."""
    game = with_turn(game, unit)
    actor, victims = find(game.battle, unit)[0], find(game.battle, target)
    offers = [offer for offer in game.offers(unit) if offer.targets or offer.pick in ("target", "targets", "origin")]
    offers = [offer for offer in offers if find(game.battle, offer.keys["unit"])[0] is actor]
    named = [offer for offer in offers if action.casefold() in [name.casefold() for name in names_of(offer)]]
    if not named:
        known = [name for offer in offers for name in names_of(offer)]
        raise Refused(f"{actor.name} has no action called '{action}'.{suggest(action, known)}")
    # Of several, one that is legal and spends the most actions; a step's own name means its plainest form.
    offer = max(
        named, key=lambda one: (not one.targets.get(victims[0].name), one.keys.get("actions", 0), -len(one.keys))
    )
    keys = {**offer.keys, "unit": unit}
    if offer.pick != "origin":
        return offer.step, keys | ({"target": target} if offer.pick == "target" else {"targets": [target]})
    corners = [
        [x + dx, y + dy] for x, y in game.battle.grid.points(victims[0].squares) for dx in (0, 1) for dy in (0, 1)
    ]
    near = sorted(corners, key=lambda corner: -abs(corner[0] - actor.left) - abs(corner[1] - actor.top))
    legal = (corner for corner in near if not objection(game.rehearse, offer.step, {**keys, "origin": corner}))
    return offer.step, keys | {"origin": next(legal, corners[0])}


def names_of(offer: Offer) -> list[str]:
    return [offer.step, *(offer.keys[key] for key in ("using", "ability") if key in offer.keys)]


def odds(
    game: "Game", step: str, keys: Mapping[str, Any], runs: int, seconds: float = 60, caught: Sequence[str] = ()
) -> dict[str, Any]:
    """`why_not` names any rule in the way. The chances are then those of doing it anyway.

    Losses are counted for those `caught`, or else for the step's targets, or else for every enemy.
    """
    game = with_turn(game, keys["unit"])
    why_not = objection(game.rehearse, step, keys)
    order = understand(game.system, step, keys, None)
    game.rehearse(step, {**keys, "force": True})
    live, start = (restore(game.system, game.snapshot) for _ in range(2))
    calls = bound(live, order)
    actor = find(live, keys["unit"])[0]
    named = [find(live, name)[0] for name in caught] or calls[0].get("target") or calls[0].get("targets")
    targets = [named] if isinstance(named, Unit) else named or [unit for unit in live.units if actor.opposes(unit)]
    if named and (unknown := [unit.name for unit in targets if unit.name_only]):
        raise Refused(f"{unknown[0]} is only a name. Odds need their `ac` and `hp`.")
    ids = [unit.id for unit in targets]
    return sample(live, start, lambda: perform(live, order, calls), ids, game.seed, runs, seconds) | {
        "why_not": why_not
    }


def change_to(game: "Game", units: list[Unit], count: int) -> tuple[str, dict[str, Any]] | None:
    """The step that makes it this many members in a squad, or this many like individuals, unless it is so already."""
    first = units[0]
    if "squad" in first.spec:
        # A squad that has taken losses would keep them, however large it was made.
        refilled = {"members": count} if first.hp < first.max_hp and count > first.headcount() else {}
        return None if count == first.headcount() else ("set", {"unit": first.name, "squad": count, **refilled})
    if count < len(units):
        return "remove", {"unit": [unit.name for unit in units[count:]]}
    if count == len(units):
        return None
    leader = game.battle.leader_of(first)
    if leader and leader.carrier == first.id:
        leader = None  # it can share the space of only one
    more = {**first.spec, "name": first.group or first.name, "count": count - len(units)}
    return "add", {"unit": more | {"leader": leader.name if leader else None}}


def varied(game: "Game", units: list[Unit], count: int) -> "Game":
    change = change_to(game, units, count)
    return game.after(change[0], **change[1]) if change else game


def balances(game: "Game", vary: str, side: str, target: float, jobs: int | None = None) -> Reports:
    """The search as it goes, and last its answer: `count`, `share`, and whether that `reached` the target."""
    units = find(game.battle, vary)
    if not units[0].group and "squad" not in units[0].spec:
        # More of a lone creature join as a group of its name.
        units += [one for one in game.battle.listed() if one.group == units[0].name and one.status <= WAITING]
    sides = {name.casefold(): name for name in game.battle.sides}
    if side.casefold() not in sides:
        raise Refused(f"There is no side called '{side}'.{suggest(side, sides.values())}")
    if units[0].status > WAITING:
        raise Refused(f"{vary} is out of the fight. Vary a unit that stands.")
    if not 0 < target < 1:
        raise Refused("The chance to aim for is between 0 and 1, such as 0.7.")
    side, squad = sides[side.casefold()], "squad" in units[0].spec
    counts = legal_sizes(game, units) if squad else counts_that_fit(game, units)

    def trial(count: int, battles: int) -> Iterator[dict[str, Any]]:
        with closing(forecasts(varied(game, units, count), battles, jobs)) as reports:
            for so_far in reports:
                yield {"battles": so_far["battles"], **so_far["wins"][side]}

    about = {"vary": vary, "side": side, "squad": squad, "fewest": counts[0], "most": counts[-1]}
    with closing(search(trial, counts, units[0].spec["side"] == side, target)) as steps:
        for found in steps:
            if found["done"]:
                found |= {"verdict": verdict(about | found), "change": change_to(game, units, found["count"])}
            yield about | found


def verdict(found: dict[str, Any]) -> str:
    number = (
        f"{found['vary']} as a squad of {found['count']}" if found["squad"] else f"{found['count']} x {found['vary']}"
    )
    gives = f"{found['side']} wins {found['text']} of battles ({found['interval']})"
    if found["reached"]:
        return f"With {number}, {gives}."
    none = f"No number from {found['fewest']} to {found['most']} gives {found['side']} {found['target']:.0%}."
    return f"{none} The nearest is {number}: {gives}."


def counts_that_fit(game: "Game", units: list[Unit]) -> list[int]:
    """Up to as many as the map has room for."""
    counts = list(range(1, max(MOST_OF_A_UNIT, len(units)) + 1))
    if not objection(varied, game, units, counts[-1]):
        return counts
    return counts[: bisect(counts, False, lo=len(units), key=lambda count: bool(objection(varied, game, units, count)))]


def legal_sizes(game: "Game", units: list[Unit]) -> list[int]:
    """Outward from the squad's own size, until a rule refuses."""
    sizes = [units[0].headcount()]
    for step in (-1, 1):
        size = units[0].headcount() + step
        while 1 <= size <= MOST_OF_A_UNIT and not objection(varied, game, units, size):
            sizes.append(size)
            size += step
    return sorted(sizes)
