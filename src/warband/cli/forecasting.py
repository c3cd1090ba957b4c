"""`warband forecast`, `odds` and `balance`."""

import sys
from contextlib import closing
from typing import Any

from warband.cli.about import warn_if_interpreted
from warband.cli.output import as_bad_usage, console, print_json, table
from warband.core.errors import InvalidFile
from warband.files.encounter import read_encounter
from warband.forecast.report import LEAVES_OUT
from warband.game import foresight
from warband.game.game import begin, load

BAR = 30


def bar(share: float) -> str:
    block = "█" if sys.stdout.encoding.lower().startswith("utf") else "#"
    return block * round(share * BAR)


def watched(reports: foresight.Reports, what: str, total: int | None) -> dict[str, Any]:
    """The last report, with a progress bar meanwhile if a person is looking."""
    warn_if_interpreted()
    with closing(reports), as_bad_usage():
        if not sys.stderr.isatty():
            return foresight.final(reports)
        from rich.progress import Progress

        with Progress(console=console(stderr=True), transient=True) as progress:
            task = progress.add_task(what, total=total)
            for report in reports:
                progress.update(task, completed=report["battles"] if total else 0)
        return report


def forecast(file: str, battles: int, seed: int | None, jobs: int | None, rules: str | None, as_json: bool) -> None:
    game = begin(read_encounter(file, None if rules is None else {"rules": [] if rules == "none" else rules}), seed)
    report = watched(foresight.forecasts(game, battles, jobs), "Fighting", battles)
    if as_json:
        print_json(report)
        return
    screen, wins = console(), table("Side", "Wins", "95% interval", "", numbers=("Wins",))
    for side, chance in report["wins"].items():
        wins.add_row(side, chance["text"], chance["interval"], bar(chance["share"]))
    numbers = ("Hp lost", "Members lost", "Falls", "Routs")
    units, digits = table("Unit", "Side", *numbers, numbers=numbers), int(battles >= 10_000)
    for name, unit in report["units"].items():
        members = (
            f"{unit['members_lost']['mean']:.{digits}f} of {unit['members']}" if unit["kind"] != "character" else ""
        )
        hp = f"{unit['hp_lost']['mean']:.0f} of {unit['hp']}"
        units.add_row(name, unit["side"], hp, members, unit["falls"]["text"], unit["routs"]["text"])
    length = f"{report['rounds']['mean']:.{digits}f} rounds and {report['activations']['mean']:.0f} activations"
    draws = f"; {report['draws']:,} drawn" if report["draws"] else ""
    screen.print(f"{game.battle.setup.get('name', file)}: {battles:,} battles, seed {game.seed}\n", style="bold")
    screen.print(wins, f"\nA battle takes {length} on average{draws}.\n", units, f"\n{LEAVES_OUT}", sep="\n")
    for line in report["ignored"]:
        screen.print(f"  {line}")


def odds(file: str, unit: str, action: str, target: str, runs: int, seed: int | None, as_json: bool) -> None:
    game = load(file, seed)
    with as_bad_usage():
        found = game.odds(unit, action, target, runs)
    if as_json:
        print_json(found)
        return
    screen, spread = console(), found["damage"]["distribution"]
    screen.print(f"{unit}, {action}, against {target}: {found['runs']:,} runs", style="bold")
    if found["why_not"]:
        screen.print(f"As things stand: {found['why_not']} These are the odds of doing it anyway.")
    screen.print(
        f"\nOn average {found['damage']['mean']:.1f} hp lost, and {found['members_lost']['mean']:.1f} members.\n"
    )
    labels = {
        "hurt": "Is hurt",
        "thinned": "Loses a member or segment",
        "falls": "Falls or breaks",
        "morale_failure": "Fails morale",
    }
    chances, bands = (
        table("The target", "Chance", numbers=("Chance",)),
        table("Hp lost", "Chance", "", numbers=("Hp lost", "Chance")),
    )
    for key, label in labels.items():
        chances.add_row(label, found["chances"][key]["text"])
    width = max(spread) // 16 + 1
    shares = {0: spread.get(0, 0.0)} | {
        low: sum(spread.get(hp, 0) for hp in range(low, low + width)) for low in range(1, max(spread) + 1, width)
    }
    for low, share in shares.items():
        if share >= 0.005:
            span = f"{low}-{low + width - 1}" if low and width > 1 else str(low)
            bands.add_row(span, f"{share:.0%}", bar(share / max(shares.values())))
    screen.print(chances, "", bands, sep="\n")


def balance(file: str, vary: str, side: str, target: str, seed: int | None, jobs: int | None, as_json: bool) -> None:
    try:
        chance = float(target.strip("% ").replace(",", "."))
    except ValueError:
        raise InvalidFile(f"--target should be a chance, such as 0.7 or 70%, not '{target}'.") from None
    chance /= 100 if "%" in target or chance > 1 else 1
    found = watched(foresight.balances(load(file, seed), vary, side, chance, jobs), "Balancing", None)
    if as_json:
        print_json(found)
        return
    tried = table(
        "Number", f"{found['side']} wins", "Battles", "", numbers=("Number", f"{found['side']} wins", "Battles")
    )
    for row in found["tried"]:
        tried.add_row(str(row["count"]), row["text"], f"{row['battles']:,}", bar(row["share"]))
    console().print(found["verdict"], "", tried, f"\n{LEAVES_OUT}", sep="\n")
