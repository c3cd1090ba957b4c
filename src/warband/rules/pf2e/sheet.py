"""A troop's printed card, with its segments to cut out."""

from warband.core.sheet import Counters, Entries, Figures, Part, Sheet, Tally, Track
from warband.rules.pf2e import describing
from warband.rules.pf2e.numbers import SAVE_NAMES
from warband.rules.pf2e.state import SEGMENTS, Creature, Fight

FIGURES = ("AC", "Speed", "Perception", *SAVE_NAMES)
SEGMENT_SQUARES = 2
TRACK = "Hit points: under a threshold it loses a segment, and cannot be healed past it"
CUTTING = "Segments: cut along the dashes. Each must share an edge with another"


def troop_card(fight: Fight, troop: Creature) -> Sheet:
    attacks = [describing.strike_line(fight, troop, strike) for strike in troop.strikes]
    attacks += [describing.ability_line(fight, troop, ability) for ability in troop.abilities]
    lines = {line[0]: line[1] for line in describing.card(fight, troop).lines if line not in attacks}
    figures = [("HP", f"{troop.hp}/{troop.max_hp}"), *((label, lines.pop(label)) for label in FIGURES)]
    # P3: a troop that stands at a threshold has not yet crossed it.
    bounds = [troop.full_hp, max(0, troop.upper - 1), max(0, troop.lower - 1), 0]
    tallies = [
        Tally(f"{SEGMENTS - lost} segments", bounds[lost], troop.hp, bounds[lost + 1])
        for lost in range(len(bounds) - 1)
    ]
    leader = describing.name_of(fight, troop.leader)
    parts: list[Part | tuple[Part, ...]] = [
        Figures(figures),
        Entries("", [("Thresholds", f"{troop.upper}, {troop.lower}"), *lines.items()]),
        Track(TRACK, tallies),
        Entries("Abilities", [line[:2] for line in attacks]),
        Counters(CUTTING, [troop.name] * troop.headcount(), SEGMENT_SQUARES),
    ]
    return Sheet(f"Level {troop.level} troop" + (f" led by {leader}" if leader else ""), parts)


def blank_card() -> Sheet:
    parts: list[Part | tuple[Part, ...]] = [
        Figures([(label, "") for label in ("Level", "HP", *FIGURES)]),
        Entries("", [("Thresholds", ""), ("Weaknesses", "")]),
        Entries(TRACK, [(f"{count} segments", "") for count in (4, 3, 2)]),
        Entries("Abilities", [], spare=6),
        Counters(CUTTING, [""] * SEGMENTS, SEGMENT_SQUARES),
    ]
    return Sheet("Troop led by", parts)
