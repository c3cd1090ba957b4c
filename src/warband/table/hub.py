"""The open battles and the pages that look at them. A page makes requests, and is sent what has changed."""

import inspect
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from warband.core.errors import InvalidFile, Refused
from warband.game.sitting import Sitting
from warband.game.store import Store, StoreError
from warband.table.guard import Role
from warband.table.server import CannotServe, Server

Json = dict[str, Any]
Handler = TypeVar("Handler", bound=Callable[..., Json | Awaitable[Json | None] | None])
LOG_PAGE = 60
REQUESTS: dict[tuple[Role, str], Callable[..., Any]] = {}


def request(name: str, role: Role = Role.GM) -> Callable[[Handler], Handler]:
    """Registers `handler(viewer, **arguments)` for pages of this role only. What it returns is the reply."""

    def register(handler: Handler) -> Handler:
        REQUESTS[role, name] = handler
        return handler

    return register


@dataclass(eq=False)
class Viewer:
    """One open page. `draw` builds its whole view, and must not change a value that it has returned before."""

    table: "Table"
    role: Role
    draw: Callable[["Viewer"], Json]
    send: Callable[[Json], object]
    battle: Sitting | None = None
    selected: str | None = None
    log_depth: int = LOG_PAGE
    notes: Json = field(default_factory=dict)  # anything else that a page needs remembered
    sent: Json = field(default_factory=dict)

    @property
    def sitting(self) -> Sitting:
        if self.battle is None:
            raise Refused("No battle is open.")
        return self.battle

    def refresh(self, reply: Json | None = None) -> None:
        """A page whose view is as it was hears nothing."""
        view = self.draw(self)
        changed, self.sent = changes(self.sent, view), view
        if changed or reply:
            self.send({"changes": changed, "reply": reply})


def changes(old: Json, new: Json) -> Json:
    """The keys that differ. A list of records with ids is sent as its ids and the records that are new."""
    changed: Json = dict.fromkeys(old.keys() - new.keys())
    for name, value in new.items():
        before = old.get(name)
        if name in old and (value is before or value == before):
            continue
        if _keyed(value) and _keyed(before):
            known = {record["id"]: record for record in old[name]}
            fresh = [record for record in value if known.get(record["id"]) != record]
            value = {"$ids": [record["id"] for record in value], "$fresh": fresh}
        changed[name] = value
    return changed


def _keyed(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict) and "id" in value[0]


class Table:
    """`current` is the battle that the GM opened last."""

    def __init__(self, store: Store, server: Server) -> None:
        self.store = store
        self.server = server
        self.viewers: set[Viewer] = set()
        self.current: Sitting | None = None

    def show(self, viewer: Viewer, sitting: Sitting) -> None:
        self.current = viewer.battle = sitting
        viewer.selected, viewer.log_depth = None, LOG_PAGE

    def push(self, but: Viewer | None = None) -> None:
        for viewer in list(self.viewers - {but}):
            viewer.refresh()

    async def handle(self, viewer: Viewer, message: Json) -> None:
        answer = await self.answer(viewer, message.get("name", ""), message.get("arguments", {}))
        viewer.refresh({"id": message.get("id"), **answer})
        self.push(but=viewer)

    async def answer(self, viewer: Viewer, name: str, arguments: Json) -> Json:
        handler = REQUESTS.get((viewer.role, name))
        if handler is None:
            return {"error": "This page cannot do that."}
        try:
            result = handler(viewer, **arguments)
            return {"result": await result if inspect.isawaitable(result) else result}
        except (Refused, InvalidFile, StoreError, CannotServe) as error:
            return {"error": str(error), "rule": error.rule if isinstance(error, Refused) else ""}
        except Exception:
            logging.getLogger(__name__).exception("The request %r failed.", name)
            return {"error": "Something went wrong. The GM's terminal has the details."}
