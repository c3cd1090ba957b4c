"""The miniatures rules' turn order: seat initiative (T1) and phases (T2)."""

from librt.vecs import append, vec
from mypy_extensions import i64

from warband.core.dice import D20
from warband.core.initiative import rank_units
from warband.core.units import ACTIVE, NOBODY, REMOVED
from warband.rules.d20.leadership import chief
from warband.rules.d20.numbers import initiative, test_total
from warband.rules.d20.state import Fight, Fighter

THE_GM = "the GM"


def order_round(fight: Fight) -> None:
    players = seated(fight) if fight.seat_initiative else None
    if players:
        fight.order = by_seats(fight, players)
    else:
        rank_units(fight)
        fight.order = fight.ranking
    if fight.phases:
        deal(fight)


def seated(fight: Fight) -> list[Fighter]:
    """The PCs, clockwise: those in `seats`, then any others in file order. With none standing, nobody."""
    names: list[str] = fight.setup.get("seats", [])
    players = [
        fight.fighter(unit.id) for unit in fight.units if (unit.pc or unit.name in names) and unit.status != REMOVED
    ]
    if not any(player.status == ACTIVE for player in players):
        return []
    return sorted(players, key=lambda player: names.index(player.name) if player.name in names else len(names))


def by_seats(fight: Fight, players: list[Fighter]) -> vec[i64]:
    cx = fight.cx
    sides = [player.side for player in players]
    foes = [fight.fighter(unit.id) for unit in fight.units if unit.status == ACTIVE and unit.side not in sides]
    standing = [player for player in players if player.status == ACTIVE]
    winner = standing[0]
    called = called_winner(fight, standing) if cx.telling else ""
    gm_first = called == THE_GM
    if called:
        winner = next((player for player in standing if player.name == called), winner)
    else:
        best: i64 = -(1 << 40)
        for player in standing:
            modifier = initiative(cx, player)
            rank = test_total(cx, "initiative", player, modifier) * 4096 + modifier + 2048
            if rank > best:
                winner = player
                best = rank
        gm_first = len(foes) > 0 and gm_roll(fight, foes) > best >> 12
    start = players.index(winner)
    if cx.telling:
        said = f"{winner.name} rolls highest of the players{', but the GM goes first' if gm_first else ''}."
        said = "The GM rolls highest, and goes first." if called == THE_GM else said
        cx.tell("T1", said, winner)
        options = {player.name: player.name for player in standing}
        first = cx.choose("first", winner, "Which player starts?", options, winner.name)
        start = [player.name for player in players].index(first)
    party = with_followers(fight, players[start:] + players[:start], sides)
    theirs = [foe.id for foe in foes]
    return vec[i64](theirs + party if gm_first else party + theirs)


def called_winner(fight: Fight, players: list[Fighter]) -> str:
    """A table that rolls real dice need only say who won. "" leaves it to the rolls."""
    options = {**{player.name: player.name for player in players}, THE_GM: "GM", "": "Enter each roll"}
    return str(fight.cx.choose("initiative", players[0], "Who won initiative?", options, ""))


def gm_roll(fight: Fight, foes: list[Fighter]) -> i64:
    """With the best modifier among the GM's units."""
    cx = fight.cx
    quickest = foes[0]
    best: i64 = -(1 << 40)
    for foe in foes:
        modifier = cx.explain("", initiative(cx, foe))
        if modifier > best:
            quickest = foe
            best = modifier
    return cx.roll_as(fight.sides[foes[0].side], "initiative", quickest, D20, initiative(cx, quickest))


def with_followers(fight: Fight, players: list[Fighter], sides: list[i64]) -> list[i64]:
    """T2: each player's hirelings and squads follow that player's character. The party's other NPCs come last."""
    seats = [player.id for player in players]
    followers: list[list[i64]] = [[seat] for seat in seats]
    followers.append([])
    for unit in fight.units:
        if unit.status == ACTIVE and unit.side in sides and unit.id not in seats:
            leader = chief(fight, fight.fighter(unit.id))
            if leader != NOBODY and leader not in seats:
                leader = chief(fight, fight.fighter(leader))
            followers[seats.index(leader) if leader in seats else -1].append(unit.id)
    return [index for group in followers for index in group]


def deal(fight: Fight) -> None:
    """T2: those yet to act in this round go two of a side at a time. Each side keeps its own order.

    Hidden units take no place in a phase, where players would see the gap. They come last.
    """
    fight.thinned = False
    hiding: list[i64] = []
    order = fight.order[: fight.last + 1]
    queues: dict[int, list[i64]] = {}
    room: i64 = 2
    for index in order:
        unit = fight.units[index]
        if unit.turned == fight.round and not unit.hidden:
            # The side that is acting stays first, and each that has had its phase goes to the back.
            current = next(iter(queues), NOBODY)
            if unit.side != current or room == 0:
                room = 2
                queues = {int(unit.side): [], **{side: [] for side in reversed(queues) if side != unit.side}}
            room -= 1
    for index in fight.order[fight.last + 1 :]:
        unit = fight.units[index]
        if fight.fighter(index).hastened:
            order = append(order, index)
        elif unit.hidden:
            hiding.append(index)
        elif unit.status == ACTIVE and unit.turned != fight.round:
            queues.setdefault(int(unit.side), []).append(index)
        elif unit.status != REMOVED and not fight.seat_initiative:
            queues.setdefault(int(unit.side), [])
    while any(queues.values()):
        for queue in queues.values():
            for index in queue[:room]:
                order = append(order, index)
            del queue[:room]
            room = 2
    for index in hiding:
        order = append(order, index)
    fight.order = order
