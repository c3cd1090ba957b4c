"""Warband: squads, retainers and troops for tabletop fights."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from warband.core.errors import InvalidFile, Refused
    from warband.core.scribe import Question
    from warband.game.campaign import Campaign
    from warband.game.game import Game, load
    from warband.game.result import Result
    from warband.game.store import Store, StoreError

__all__ = ["Campaign", "Game", "InvalidFile", "Question", "Refused", "Result", "Store", "StoreError", "load"]

# Loaded on first use, so that `warband --help` pays for none of them.
HOMES = {
    "Game": "game.game",
    "load": "game.game",
    "Result": "game.result",
    "Campaign": "game.campaign",
    "Store": "game.store",
    "StoreError": "game.store",
    "InvalidFile": "core.errors",
    "Refused": "core.errors",
    "Question": "core.scribe",
}


def __getattr__(name: str) -> Any:
    if name not in HOMES:
        raise AttributeError(f"module 'warband' has no attribute '{name}'")
    return getattr(import_module(f"warband.{HOMES[name]}"), name)
