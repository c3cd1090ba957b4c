"""The command line. Each command imports what it needs when it runs, so that `--help` is quick."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from warband.core.errors import InvalidFile, Refused

app = typer.Typer(
    pretty_exceptions_enable=False, rich_markup_mode=None, context_settings={"help_option_names": ["-h", "--help"]}
)

SERVE_OPTIONS = ("--port", "--data", "--open", "--no-open", "--share")  # `warband --share` needs no `serve`
File = Annotated[str, Argument(help="An encounter file, or a bundled example's name.", metavar="FILE")]
AsJson = Annotated[bool, Option("--json", help="Print one JSON document.")]
Seed = Annotated[int | None, Option(help="The same seed gives the same dice.", min=0)]
Jobs = Annotated[int | None, Option(help="How many processes; every core if not given.", min=1, max=256)]


@app.callback(invoke_without_command=True)
def warband(
    context: typer.Context, version: Annotated[bool, Option("--version", help="Print the version.")] = False
) -> None:
    """Squads, retainers and troops for tabletop fights. With no command, opens the table in a browser."""
    if version:
        from warband.cli.about import print_version

        print_version()
    elif context.invoked_subcommand is None:
        serve()


@app.command()
def serve(
    file: Annotated[str | None, Argument(help="An encounter to open.", metavar="[FILE]")] = None,
    port: Annotated[int, Option(min=0, max=65535)] = 8520,
    data: Annotated[Path | None, Option(help="Where saves are kept; your data folder if not given.")] = None,
    open_browser: Annotated[bool, Option("--open/--no-open", help="Open a browser.")] = True,
    share: Annotated[bool, Option("--share", help="Let players join from the local network.")] = False,
) -> None:
    """Open the table in a browser."""
    from warband.cli.about import warn_if_interpreted
    from warband.game.store import StoreError, default_folder
    from warband.table.app import serve
    from warband.table.server import CannotServe

    warn_if_interpreted()
    try:
        serve(file, data or default_folder(), port, open_browser, share)
    except (CannotServe, StoreError) as error:
        raise InvalidFile(str(error)) from None


@app.command()
def show(file: File, as_json: AsJson = False) -> None:
    """Every unit's numbers."""
    from warband.cli.showing import show

    show(file, as_json)


@app.command()
def play(
    file: File,
    seed: Seed = None,
    script: Annotated[Path | None, Option(help="Play only the steps in this file.")] = None,
    brief: Annotated[bool, Option("--brief", help="Leave out the sums.")] = False,
    as_json: AsJson = False,
) -> None:
    """Play the whole battle on autopilot, or a script of steps."""
    from warband.cli.playing import play

    play(file, seed, script, brief, as_json)


@app.command()
def odds(
    file: File,
    unit: Annotated[str, Option(help="Who acts.")],
    target: Annotated[str, Option(help="Against whom.")],
    action: Annotated[str, Option(help="attack, charge, or an attack's or ability's name.")] = "attack",
    runs: Annotated[int, Option("-n", "--runs", min=1, max=10_000_000)] = 20_000,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """One action's chances."""
    from warband.cli.forecasting import odds

    odds(file, unit, action, target, runs, seed, as_json)


@app.command()
def forecast(
    file: File,
    battles: Annotated[int, Option("-n", "--battles", min=1, max=100_000_000)] = 10_000,
    seed: Seed = None,
    jobs: Jobs = None,
    rules: Annotated[str | None, Option(help="Modules in place of the file's: a,b or none.")] = None,
    as_json: AsJson = False,
) -> None:
    """Play the battle many times: who wins, how soon, and at what cost."""
    from warband.cli.forecasting import forecast

    forecast(file, battles, seed, jobs, rules, as_json)


@app.command()
def balance(
    file: File,
    vary: Annotated[str, Option(help="The unit, group or squad whose number changes.")],
    side: Annotated[str, Option(help="The side whose chance counts.")],
    target: Annotated[str, Option(help="The chance to aim for: 0.7 or 70%.")] = "0.5",
    seed: Seed = None,
    jobs: Jobs = None,
    as_json: AsJson = False,
) -> None:
    """How many of a unit give a side some chance."""
    from warband.cli.forecasting import balance

    balance(file, vary, side, target, seed, jobs, as_json)


@app.command("import")
def import_(
    files: Annotated[list[str], Argument(help="Stat blocks, in any format that Warband reads.", metavar="FILE...")],
    out: Annotated[Path | None, Option("-o", "--out", help="Write them as a new encounter file.")] = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace that file if it exists.")] = False,
    as_json: AsJson = False,
) -> None:
    """Turn stat blocks into units."""
    from warband.cli.importing import import_files

    import_files(files, out, overwrite, as_json)


@app.command()
def sheet(
    file: File,
    out: Annotated[Path, Option("-o", "--out", help="The PDF to write.")],
    unit: Annotated[list[str] | None, Option(help="Only this unit; may be given again.")] = None,
    paper: Annotated[Literal["a4", "letter"], Option(case_sensitive=False)] = "a4",
    blank: Annotated[bool, Option("--blank", help="An empty sheet, to fill in by hand.")] = False,
    as_json: AsJson = False,
) -> None:
    """Printable sheets, as a PDF."""
    from warband.cli.printing import print_sheets

    print_sheets(file, out, unit, paper, blank, as_json)


@app.command()
def examples(
    name: Annotated[str | None, Argument(help="Print this one's file.")] = None, as_json: AsJson = False
) -> None:
    """The bundled examples and units."""
    from warband.cli.about import print_examples

    print_examples(name, as_json)


@app.command()
def schema() -> None:
    """The JSON Schema of encounter files, for editors."""
    from warband.cli.output import print_json
    from warband.files.json_schema import encounter_schema

    print_json(encounter_schema(), indent=1)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    serving = any(first.startswith(SERVE_OPTIONS) for first in sys.argv[1:2])
    try:
        app(["serve"] * serving + sys.argv[1:], prog_name="warband")
    except (InvalidFile, Refused) as error:
        print("".join(c if c.isprintable() or c == "\n" else "?" for c in str(error)), file=sys.stderr)
        sys.exit(2 if isinstance(error, InvalidFile) else 1)
