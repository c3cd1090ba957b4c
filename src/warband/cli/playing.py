"""`warband play`: a battle told line by line."""

from pathlib import Path
from typing import Any

from warband.cli.about import warn_if_interpreted
from warband.cli.output import as_bad_usage, console, print_json
from warband.cli.showing import print_standing
from warband.core.errors import InvalidFile, Refused
from warband.files.script import read_script
from warband.game.game import Game, load
from warband.game.result import sentence, turns_together
from warband.game.stepping import understand


def play(file: str, seed: int | None, script: Path | None, brief: bool, as_json: bool) -> None:
    game = load(file, seed)
    refused = None
    if script is None:
        warn_if_interpreted()
        with as_bad_usage():
            game.do("auto", whole=True)
    else:
        refused = follow(game, script)
    if as_json:
        print_json({**game.to_dict(), "seed": game.seed, "log": game.log})
    else:
        print_story(list(turns_together(game.log, {unit.name: unit.group for unit in game.battle.units})), brief)
        print_standing(game)
        print(f"\nPlay it again with --seed {game.seed}.")
    if refused:
        raise refused


def follow(game: Game, script: Path) -> Refused | None:
    """Every step is checked before any is played. Play stops at the first that is refused."""
    steps = read_script(script)
    for place, step, keys in steps:
        try:
            understand(game.system, step, keys, game.folder)
        except Refused as refusal:
            raise InvalidFile(f"{place}: {refusal}") from None
    for place, step, keys in steps:
        try:
            game.do(step, **keys)
        except Refused as refusal:
            return Refused(f"{place}: {refusal}{' Add `force: true` to overrule this.' if refusal.rule else ''}")
    return None


def print_story(log: list[dict[str, Any]], brief: bool) -> None:
    from rich.text import Text

    story = Text()
    for line in log:
        if line["rule"] == "round":
            story.append(f"\n{sentence(line)}\n", "bold cyan")
        elif line["rule"] == "turn":
            story.append(f" {sentence(line)}\n", "bold")
        else:
            story.append(f"   {sentence(line)}")
            story.append(f" [{line['rule']}]\n" if line["rule"][:1].isupper() else "\n", "dim")
        if line["sums"] and not brief:
            story.append("".join(f"       {one['text']}\n" for one in line["sums"]), "dim")
    screen = console()
    # Rich takes seconds to lay out a long battle, and a pipe has no use for its styles.
    if screen.is_terminal:
        screen.print(story, soft_wrap=True)
    else:
        print(story.plain)
