"""Whose turn it seems to be while a hidden unit has its own, so that the turn order shows no gap."""

from typing import Any

from warband.core import turns
from warband.core.battle import Battle
from warband.core.errors import Refused
from warband.core.scribe import Question, Scribe
from warband.core.snapshot import dump, restore
from warband.core.units import ACTIVE, REMOVED
from warband.game.game import Game


def with_stand_ins(battle: Battle, state: dict[str, Any], seen: set[int]) -> dict[str, Any]:
    """A troop that acts on a hidden leader's turn seems to have that place in the order itself."""
    followers = [unit for unit in battle.units if unit.id in seen and unit.id not in battle.order]
    owners = {battle.rules.turn_owner(battle, unit).id: unit.id for unit in reversed(followers)}
    stand_ins = {owner: unit for owner, unit in owners.items() if owner not in seen}
    return state | {key: [stand_ins.get(index, index) for index in state[key]] for key in ("order", "ranking")}


def past_hidden_turn(game: Game) -> Game:
    """`game` has had its hidden units removed."""
    battle = game.battle
    acting = battle.order[max(battle.place, 0) : battle.last + 1]
    if len(acting) == 0 or any(battle.units[index].status != REMOVED for index in acting):
        return game
    return next_turn(game) or last_turn(game)


def next_turn(game: Game) -> Game | None:
    """The game with the next turn begun, if that takes no roll and moves nobody. Its log is what that would tell."""
    battle = restore(game.system, game.snapshot)
    scribe = Scribe(battle.cx.rng, asks=lambda *_: True)
    battle.cx.listen(scribe)
    try:
        turns.advance(battle)
    except (Question, Refused):
        return None
    snapshot = dump(battle)
    pairs = zip(game.snapshot["units"], snapshot["units"], strict=False)
    if any(before[key] != after[key] for before, after in pairs for key in ("status", "hp", "squares")):
        return None
    later = Game(snapshot, game.seed)
    later.rulings = scribe.log
    return later


def last_turn(game: Game) -> Game:
    """The turn before seems to go on, as it does while the GM is asked for the next one's dice."""
    battle = game.battle
    before = [place for place in range(battle.place) if battle.units[battle.order[place]].status == ACTIVE]
    if not before:
        return game
    return Game({**game.snapshot, "state": {**game.snapshot["state"], "place": before[-1], "last": before[-1]}}, 0)
