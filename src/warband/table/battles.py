"""Requests that begin, open, close, export and delete battles."""

from warband import library
from warband.core.errors import Refused
from warband.files.encounter import read_upload, understand
from warband.game.export import encounter_text
from warband.game.game import Game, begin
from warband.table.hub import Json, Viewer, request


def start(viewer: Viewer, game: Game) -> None:
    viewer.table.show(viewer, viewer.table.store.create(game))


@request("new")
def new(viewer: Viewer, setup: Json) -> None:
    start(viewer, begin(understand(setup, "The new battle", None)))


@request("example")
def example(viewer: Viewer, name: str) -> None:
    if name not in library.examples():
        raise Refused(f"There is no example called '{name}'.")
    start(viewer, begin(read_upload(library.examples()[name].read_text("utf-8"), name)))


@request("encounter")
def encounter(viewer: Viewer, text: str, name: str) -> None:
    start(viewer, begin(read_upload(text, name)))


@request("open")
def open_battle(viewer: Viewer, battle: str) -> None:
    viewer.table.show(viewer, viewer.table.store.open(battle))


@request("home")
def home(viewer: Viewer) -> None:
    viewer.battle = None


@request("delete")
def delete(viewer: Viewer, battle: str) -> None:
    table = viewer.table
    table.store.delete(battle)
    for other in table.viewers:
        if other.battle and other.battle.deleted:
            other.battle = None
    if table.current and table.current.deleted:
        table.current = None


@request("export")
def export(viewer: Viewer) -> Json:
    return {"text": encounter_text(viewer.sitting.game)}
