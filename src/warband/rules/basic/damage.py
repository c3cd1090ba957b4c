"""Damage: to one creature, across a group (B18), and to a squad's members (B20)."""

from librt.vecs import vec
from mypy_extensions import i64

from warband.core.scribe import listing
from warband.core.units import ACTIVE, DOWN
from warband.rules.basic.formation import close_ranks
from warband.rules.basic.members import living, member_names
from warband.rules.basic.state import Combatant, Fight


def hurt(fight: Fight, target: Combatant, amount: i64, rule: str) -> None:
    """One creature. The caller ends its action with `take_stock`."""
    if not target.name_only:
        target.hp = max(0, target.hp - amount)
    dies = target.hp == 0 and not target.name_only and target.status == ACTIVE
    if fight.cx.telling:
        left = f"{target.hp} of {target.max_hp} hp left." if target.hp > 0 else ""
        fight.cx.tell(rule, f"{target.name} takes {amount} damage{' and dies' if dies else ''}.", target, secret=left)
    if dies:
        fight.take_out(target, DOWN)
        fight.bloodied = True


def weakest(fight: Fight) -> Combatant | None:
    """B18: the standing victim with the fewest hp, and of those the first listed."""
    best: Combatant | None = None
    for index in range(fight.aimed):
        other = fight.combatant(fight.victims[index])
        if other.status == ACTIVE:
            if best is None or other.hp < best.hp or (other.hp == best.hp and other.id < best.id):
                best = other
    return best


def assigned(fight: Fight, default: Combatant, amount: i64) -> Combatant:
    victims = [fight.combatant(index) for index in fight.victims[: fight.aimed]]
    standing = {one.name: one for one in victims if one.status == ACTIVE}
    options = {name: f"{name} ({one.hp} hp)" for name, one in standing.items()}
    return standing[fight.cx.choose("victim", default, f"Who takes the next {amount} damage?", options, default.name)]


def share_out(fight: Fight, amount: i64, spills: bool) -> None:
    """B18. A squad's damage goes on to the next victim; what one hit does not need is wasted."""
    while amount > 0:
        target = weakest(fight)
        if target is None:
            return
        if fight.assigning:
            target = assigned(fight, target, amount)
        taken = min(amount, target.hp) if spills and fight.aimed > 1 and not target.name_only else amount
        amount -= taken
        hurt(fight, target, taken, "B18" if spills else "base")


def hardiest(member_hp: vec[i64], amount: i64) -> i64:
    """B20: the healthiest member who would survive the hit, or else the weakest. -1 if all are dead."""
    best: i64 = -1
    worst: i64 = -1
    for row in range(len(member_hp)):
        hp = member_hp[row]
        if hp > amount and (best < 0 or hp > member_hp[best]):
            best = row
        if hp > 0 and (worst < 0 or hp < member_hp[worst]):
            worst = row
    return best if best >= 0 else worst


def wound_member(member_hp: vec[i64], row: i64, amount: i64) -> i64:
    """With no living member named, the default takes it. Returns who did."""
    if row < 0 or member_hp[row] == 0:
        row = hardiest(member_hp, amount)
    if row >= 0:
        member_hp[row] = max(0, member_hp[row] - amount)
    return row


def hit_members(fight: Fight, squad: Combatant, amounts: vec[i64], hits: i64) -> None:
    """B20: each of the first `hits` amounts goes to one member."""
    if fight.cx.telling:
        listed = [int(amount) for amount in amounts[:hits]]
        hit_rows(fight, squad, chosen_rows(fight, squad, listed), listed, "B20")
        return
    for index in range(hits):
        wound_member(squad.member_hp, -1, amounts[index])
    count_the_cost(fight, squad)


def chosen_rows(fight: Fight, squad: Combatant, amounts: list[int]) -> list[int]:
    trial = vec[i64](list(squad.member_hp))
    # Hits that come after the last member has died need no choice.
    defaults = [row for row in [int(wound_member(trial, -1, amount)) for amount in amounts] if row >= 0]
    rows = [f"{amount} damage" for amount in amounts[: len(defaults)]]
    picks: list[int] = fight.cx.choose_each(
        "member", squad, f"{squad.name}: who is hit?", living(squad), defaults, rows
    )
    return picks + [-1] * (len(amounts) - len(picks))


def hit_rows(fight: Fight, squad: Combatant, rows: list[int], amounts: list[int], rule: str) -> None:
    before = list(squad.member_hp)
    for row, amount in zip(rows, amounts, strict=True):
        wound_member(squad.member_hp, row, amount)
    if fight.cx.telling:
        tell_wounds(fight, squad, before, amounts, rule)
    count_the_cost(fight, squad)


def tell_wounds(fight: Fight, squad: Combatant, before: list[i64], amounts: list[int], rule: str) -> None:
    rows = list(zip(member_names(squad), before, list(squad.member_hp), strict=True))
    dead = [name for name, was, hp in rows if was > 0 and hp == 0]
    hurt_now = [f"{name} has {hp} of {squad.each_hp} hp." for name, was, hp in rows if 0 < hp < was]
    left = len([hp for _, _, hp in rows if hp > 0])
    text = f"{squad.name} takes {listing([str(amount) for amount in amounts])} damage."
    if dead:
        text += f" {listing(dead)} {'dies' if len(dead) == 1 else 'die'}, leaving {left or 'nobody'}."
    fight.cx.tell(rule, text, squad, secret=" ".join(hurt_now))


def count_the_cost(fight: Fight, squad: Combatant) -> None:
    before = squad.members
    squad.recount()
    if squad.members == before:
        return
    fight.bloodied = True
    if squad.members == 0:
        fight.take_out(squad, DOWN)
    elif fight.mapped and len(squad.squares) > squad.area:
        close_ranks(fight, squad)


def wound(fight: Fight, target: Combatant, amount: i64) -> None:
    """One hit, on anyone."""
    if target.squad:
        amounts = fight.cx.room(1)
        amounts[0] = amount
        hit_members(fight, target, amounts, 1)
    else:
        hurt(fight, target, amount, "base")
