"""A squad's printed card."""

from warband.core.sheet import Chart, Entries, Figures, Members, Part, Sheet, Tally
from warband.rules.d20.attacks import automatic_hits
from warband.rules.d20.describing import arm_line, attack_value, card
from warband.rules.d20.state import FEARS, SMALLEST_SQUAD, Fight, Fighter

FIGURES = ("AC", "Speed", "Initiative", "Fort", "Reflex", "Will", "Morale")
STRENGTHS = {"10 or more": 10, "under 10": 9}
LOSSES = {10: 10, 25: 13, 50: 16}  # M3: the DC at each percentage lost
HITS = "Hits: “roll” is one ordinary attack, at AV − 10"
MEMBERS = f"Members: cross off hp from the left. Under {SMALLEST_SQUAD} they are individuals"
ORDER_NOTES = Entries(
    "Orders: a standard action, in the radius",
    [
        ("Attack, move", "It keeps to its last order."),
        ("Charge", "2 × speed, +2 AV; −2 AC for a round."),
        ("Run", "4 × speed."),
        ("Disengage", "Each adjacent enemy squad attacks it."),
        ("Rally", "Command DC 15: a grade of fear less."),
        ("Reform", "Joins an adjacent squad, then checks morale."),
        ("New leader", "Opposed command, +4 to the old one."),
        ("Take action", "Anything else, for a full round."),
    ],
)


def squad_card(fight: Fight, squad: Fighter) -> Sheet:
    arms = [arm_line(fight, squad, arm) for arm in squad.arms]
    lines = {line[0]: line[1] for line in card(fight, squad).lines if line not in arms}
    figures = [("Members", str(squad.headcount())), ("HP", str(squad.hp))]
    figures += [(label, lines[label]) for label in (*FIGURES, "DR") if label in lines]
    members = [
        Tally(str(number), squad.hp_of(number), squad.hp, squad.hp_of(number - 1))
        for number in range(squad.headcount() + squad.fallen, 0, -1)
    ]
    leader = fight.leader_of(squad)
    about = f"Squad led by {leader.name}" if leader else "Squad with no leader"
    if leader and "In command" in lines:
        about += ", in command" if lines["In command"] == "yes" else ", out of command"
    if "Order" in lines:
        about += f", ordered to {lines['Order']}"
    sheet = Sheet(about, [Figures(figures), Members(MEMBERS, members)])
    if squad.arms:
        sheet.parts += [Entries("", [line[:2] for line in arms]), hits(fight, squad)]
    morale = Entries("Morale", [("Fearless", "It makes no checks.")]) if squad.fearless else dcs(fight, squad)
    sheet.parts.append(with_orders(fight, morale))
    return sheet


def blank_card(fight: Fight) -> Sheet:
    gaps = range(-12, 13, 4)
    heads = [f"{gap - 3:+d} to {gap:+d}" if gap < 0 else f"{gap or -3:+d} to {gap + 3:+d}" for gap in gaps]
    rows = [[label, *(told(fight, members, gap, 0) for gap in gaps)] for label, members in STRENGTHS.items()]
    parts: list[Part | tuple[Part, ...]] = [
        Figures([(label, "") for label in ("Members", "HP", "AV", *FIGURES)]),
        Members(MEMBERS, [], spare=15),
        Entries("Attacks", [], spare=2),
        Chart(HITS, [["AV − AC", *heads], *rows]),
        with_orders(fight, dcs(fight, None)),
    ]
    return Sheet("Squad led by", parts)


def told(fight: Fight, members: int, value: int, ac: int) -> str:
    return str(max(0, automatic_hits(fight.cx, members, value, ac)) or "roll")


def hits(fight: Fight, squad: Fighter) -> Chart:
    values = {arm.name: attack_value(fight, squad, arm) for arm in squad.arms}
    first = max(8, min(values.values()) - 10)
    acs = range(first, first + 20)
    rows = [
        [f"{name}, {label}", *(told(fight, members, value, ac) for ac in acs)]
        for name, value in values.items()
        for label, members in STRENGTHS.items()
        if members < 10 or squad.headcount() >= 10
    ]
    return Chart(HITS, [["Against AC", *map(str, acs)], *rows])


def dcs(fight: Fight, squad: Fighter | None) -> Entries:
    full_hp, fear = (squad.base_hp, squad.fear) if squad else (0, 0)
    grades = [f"{'■' if grade <= fear else '□'} {FEARS[grade]}" for grade in range(1, len(FEARS))]
    rows = [
        (f"DC {dc}", f"{share}% lost" + (f": at {full_hp * (100 - share) // 100} hp or less" if full_hp else ""))
        for share, dc in LOSSES.items()
    ]
    rows += [
        ("+2 each", f"Cavalry; {'out of command; ' * fight.command}a failure within 50 ft; magic"),
        ("+4", "Members killed by magic"),
        ("Check", "At each new band of losses, and when a +2 arises"),
        ("Failures", "   ".join(grades) + "   (fear is −2)"),
    ]
    return Entries("Morale: d20 + morale against the DC", rows)


def with_orders(fight: Fight, morale: Entries) -> Part | tuple[Part, ...]:
    return (morale, ORDER_NOTES) if fight.command else morale
