"""B25: the squad sheet, as it is printed."""

from warband.core.sheet import Chart, Entries, Figures, Part, Sheet, Tally, Track
from warband.rules.basic import describing
from warband.rules.basic.loyalty import MOST_PASSES
from warband.rules.basic.members import UNNAMED
from warband.rules.basic.state import Combatant, Fight
from warband.rules.basic.tables import SAVE_NAMES

ROWS, COLUMNS = 7, 22  # the most that Charisma allows, and their hp at level 6
GRID = "Hit points: each hit goes to one member, and excess is wasted"
AMMUNITION = "Ammunition: one arrow for each volley"
SAVES = "Saves: this or more on a d20"
MOST_QUIVERS = 6


def squad_sheet(fight: Fight, squad: Combatant) -> Sheet:
    told, card, loadout = describing.facts(fight, squad), describing.card(fight, squad), squad.kit()
    arms = [describing.arm_line(fight, squad, arm) for arm in squad.arms]
    lines = {line[0]: line[1] for line in card.lines if line not in arms}
    values = [squad.level, squad.members, lines["AC"], describing.to_hit_text(fight, told["to_hit"]), told["damage"]]
    values += [f"{told['speed']} ft", "" if told["loyalty"] is None else told["loyalty"]]
    grid = [Tally(name.removeprefix(UNNAMED), full, hp) for name, hp, full in card.grid]
    gear = [("Kit", lines["Loadout"]), *(line[:2] for line in arms)]
    gear += [("Slots", ", ".join(f"{name} {slots}" for name, slots in loadout.filling if slots))]
    gear += [("Moves", lines["Movement"])]
    progress = [("XP", lines["XP"]), ("Coin", lines.get("Coin", ""))]
    progress += [("Wage", f"{fight.armoury.wage:,} a member" if fight.armoury.wage else "")]
    portage = Entries(f"Portage: {lines['Portage']} in use", [], spare=7)
    parts: list[Part | tuple[Part, ...]] = [
        figures(fight, [str(value) for value in values]),
        (saves([str(number) for number in told["saves"].values()]), Entries("Experience and pay", progress)),
        Track(GRID, grid, max(COLUMNS, squad.each_hp), max(0, ROWS - len(grid))),
        *(chart(*table) for table in card.tables),
        (Entries("Loadout", gear, spare=2), portage),
        *([ammunition(fight, squad)] if loadout.shoots else []),
        loyalty(squad.passes, told["mistreated"]),
    ]
    about = "Squad with no leader" if lines["Leader"] == "none" else f"Leader: {lines['Leader']}"
    return Sheet(about, parts, own_page=True)


def blank_sheet(fight: Fight) -> Sheet:
    tables = describing.to_hit_line(fight, 0), describing.to_defend_line(fight, 10)
    gear = [(label, "") for label in ("Kit", "Armour", "Shield", "Weapon", "Slots")]
    quiver = fight.armoury.numbers["quiver"]
    parts: list[Part | tuple[Part, ...]] = [
        figures(fight, [""] * 7),
        (saves([""] * len(SAVE_NAMES)), Entries("Experience and pay", [("XP", ""), ("Next level", ""), ("Wage", "")])),
        Track("Hit points: a row for each member; shade the squares past their maximum", [], COLUMNS, ROWS),
        *(chart(title, heads, [""] * len(heads)) for title, heads, _ in tables),
        (Entries("Loadout", gear), Entries("Portage: unused slots × members", [], spare=5)),
        Track(AMMUNITION, [Tally("Quiver", quiver, quiver)] * 2),
        loyalty(0, False),
    ]
    return Sheet("Leader", parts, own_page=True)


def figures(fight: Fight, values: list[str]) -> Figures:
    labels = ("Level", "Members", "AC", "THAC0" if fight.descending else "Attack", "Damage", "Movement", "Loyalty")
    return Figures(list(zip(labels, values, strict=True)))


def saves(values: list[str]) -> Chart:
    return Chart(SAVES, [["", *(save.capitalize() for save in SAVE_NAMES)], ["", *values]])


def chart(title: str, heads: list[str], values: list[str]) -> Chart:
    name, _, against = title.partition(", by ")
    return Chart("", [[against, *heads], [name, *values]])


def ammunition(fight: Fight, squad: Combatant) -> Track:
    size, most = fight.armoury.numbers["quiver"], max(squad.kit().most_arrows, squad.arrows)
    if most > MOST_QUIVERS * size:
        return Track(AMMUNITION, [Tally("Arrows", most, squad.arrows)])
    quivers = [Tally("Quiver", top, squad.arrows, max(0, top - size)) for top in range(most, 0, -size)]
    return Track(AMMUNITION, quivers)


def loyalty(passes: int, mistreated: bool) -> Entries:
    boxes = " ".join("■" if number < passes else "□" for number in range(MOST_PASSES))
    rows = [
        ("Check", "At the first death, at half strength, when the leader dies or flees, after a failed adventure."),
        ("Passed today", f"{boxes}  After {MOST_PASSES}, no more checks that day."),
        *[("Mistreated", "Its levels bring no loyalty.")] * mistreated,
    ]
    return Entries("Loyalty: 2d6, at or under", rows)
