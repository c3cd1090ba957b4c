"""`warband show`: each unit's card."""

from typing import Any

from warband.cli.output import console, print_json, table
from warband.core.system import Card
from warband.game.game import Game, load

MOST_BOXES = 40


def show(file: str, as_json: bool) -> None:
    game = load(file, seed=0)
    state = game.to_dict()
    if as_json:
        print_json(state)
        return
    from rich.text import Text

    setup, grid = game.battle.setup, game.battle.grid
    about = [game.system.title, *setup["rules"], f"{grid.columns} x {grid.rows} map" if grid.rows else "no map"]
    text = Text.assemble((state["name"] or file, "bold"), "\n", ("; ".join(about), "dim"), "\n")
    for line in game.rulings:
        text.append(f"{line['secret']}\n", "yellow")
    shown: dict[str, list[str]] = {}
    for name, facts in state["units"].items():
        shown.setdefault(facts["group"] or name, []).append(name)
    for title, names in shown.items():
        facts = state["units"][names[0]]
        text.append(f"\n{title}{f' x {len(names)}' if len(names) > 1 else ''}", "bold cyan")
        text.append(f"  {headline(facts)}\n")
        for plain, dim in card_lines(game.card(names[0]), facts):
            text.append(f"  {plain}")
            text.append(f"  {dim}\n" if dim else "\n", "dim")
    console().print(text, end="", soft_wrap=True)


def health(facts: dict[str, Any]) -> str:
    return "only a name" if facts["hp"] is None else f"{facts['hp']}/{facts['max_hp']} hp"


def strength(facts: dict[str, Any]) -> str:
    return next((f"{facts[key]} {key}" for key in ("members", "segments") if facts.get(key) is not None), "")


def conditions(facts: dict[str, Any]) -> list[str]:
    named = [name if value == 1 else f"{name} {value}" for name, value in facts["conditions"].items()]
    return named if facts["status"] == "active" else [facts["status"]]


def headline(facts: dict[str, Any]) -> str:
    kind = "PC" if facts["pc"] else facts["kind"] if facts["kind"] != "character" else ""
    led = f"led by {facts['leader']}" if facts["leader"] else ""
    parts = [facts["side"], kind, strength(facts), health(facts), led, "hidden" * facts["hidden"], *conditions(facts)]
    return ", ".join(part for part in parts if part)


def card_lines(card: Card, facts: dict[str, Any]) -> list[tuple[str, str]]:
    width = max((len(label) for label, _, _ in card.lines), default=0)
    lines = [(f"{label:{width}}  {value}", f"= {parts}" if parts else "") for label, value, parts in card.lines]
    name_width = max((len(name) for name, _, _ in card.grid), default=0)
    for name, hp, most in card.grid:
        boxes = "[ ]" * hp + "[x]" * (most - hp) if most <= MOST_BOXES else ""
        lines.append((f"{name:{name_width}}  {boxes}", f"{hp}/{most}"))
    for title, heads, values in card.tables:
        widths = [max(len(head), len(value)) for head, value in zip(heads, values, strict=True)]
        rows = ["  ".join(cell.rjust(size) for cell, size in zip(row, widths, strict=True)) for row in (heads, values)]
        lines += [(title, ""), ("", rows[0]), (f"  {rows[1]}", "")]
    if facts["notes"]:
        lines.append(("Notes", ", ".join(note.get("name") or note.get("text", "")[:40] for note in facts["notes"])))
    return lines


def print_standing(game: Game) -> None:
    standing = table("Unit", "Side", "Hit points", "Strength", "State")
    for name, facts in game.to_dict()["units"].items():
        style = None if facts["status"] == "active" else "dim"
        standing.add_row(name, facts["side"], health(facts), strength(facts), ", ".join(conditions(facts)), style=style)
    console().print(standing)
