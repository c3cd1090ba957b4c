"""The GM's side of the players: sharing the table, what they are shown, and who holds what."""

from warband.core.errors import Refused
from warband.game.holding import THE_GM
from warband.table.hub import Json, Viewer, request
from warband.table.players_room import room_of


def audience_view(viewer: Viewer) -> Json:
    """For the GM's page, about the battle that it has open."""
    server, room, sitting = viewer.table.server, room_of(viewer.table), viewer.battle
    if sitting is None:
        return {}
    battle, holding, pages = sitting.game.battle, sitting.holding, room.viewers()
    here = [page.notes["player"] for page in pages if "player" in page.notes]
    held = {battle.units[index].name: player for index, player in holding.holders(battle).items()}
    players = [
        {
            "player": player,
            "name": room.names.get(player, "A player"),
            "here": player in here,
            "real_dice": player in holding.rolling,
            "units": [unit for unit, holder in held.items() if holder == player],
        }
        for player in dict.fromkeys([*held.values(), *(one for one in room.names if one in here)])
    ]
    asked = sitting.question and held.get(sitting.question["unit"])
    other = (room.shown.game.battle.setup.get("name") or "another battle") if room.shown else "no battle"
    return {
        "sharing": {"url": server.players_url, "qr": server.players_qr(), "screen": server.screen_url},
        "audience": {
            "players": players,
            "watched": bool(pages),
            "elsewhere": None if room.kept in (sitting, None) else other,
            "kept": [unit.name for unit in battle.listed() if holding.claims.get(str(unit.id)) == THE_GM],
            "revealed": [unit.name for unit in battle.listed() if unit.spec.get("revealed")],
            "asked": room.names.get(asked, "A player")
            if asked and sitting.veil.question(sitting.pending, asked)
            else None,
        },
    }


@request("addresses")
def addresses(viewer: Viewer) -> Json:
    server = viewer.table.server
    return {"addresses": server.addresses(), "shared": server.shared_address}


@request("share")
async def share(viewer: Viewer, address: str | None = None) -> None:
    server = viewer.table.server
    if address is not None and address not in server.addresses():
        raise Refused(f"{address} is not this machine's address on a local network.")
    show(viewer)
    await server.share(address)


@request("unshare")
async def unshare(viewer: Viewer) -> None:
    await viewer.table.server.unshare()


@request("show")
def show(viewer: Viewer) -> None:
    room_of(viewer.table).show(viewer.sitting)


@request("give")
def give(viewer: Viewer, unit: str, player: str | None) -> None:
    viewer.sitting.give(unit, player)


@request("unseat")
def unseat(viewer: Viewer, player: str) -> None:
    viewer.sitting.release(player)


@request("take-back")
def take_back(viewer: Viewer, unit: str) -> None:
    viewer.sitting.take_back(unit)
