"""Printable sheets, as a PDF. Each system says what is on its sheets, and this package draws them."""

from collections.abc import Sequence

from warband.core.errors import Refused, suggest
from warband.core.muster import find
from warband.core.units import DISBANDED
from warband.game.game import Game
from warband.sheets.cards import Printed, printed
from warband.sheets.pages import lay_out
from warband.sheets.pen import Pen

PAPERS = ("a4", "letter")


def sheets(game: Game, units: Sequence[str] | None = None, paper: str = "a4", blank: bool = False) -> bytes:
    """A PDF of these units or groups as they stand now, by default all. `blank` gives one empty sheet."""
    if paper.casefold() not in PAPERS:
        raise Refused(f"The paper is a4 or letter, not '{paper}'.{suggest(paper, PAPERS)}")
    battle = game.battle
    title = battle.setup.get("name") or "Warband"
    if blank:
        return lay_out(Pen(paper.casefold(), game.system.title), [Printed("", game.system.blank_sheet(battle))])
    if units:
        names = [units] if isinstance(units, str) else units
        chosen = list({unit.id: unit for name in names for unit in find(battle, name)}.values())
    else:
        chosen = [unit for unit in battle.listed() if unit.status != DISBANDED]
    if not chosen:
        raise Refused("There are no units to print.")
    when = f", round {battle.round}" if battle.round else ""
    return lay_out(Pen(paper.casefold(), title + when), printed(game, chosen))
