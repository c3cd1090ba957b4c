"""Adds a campaign of each system to `fixtures`, in today's save format. It never replaces one.

    python tests/game/make_fixtures.py

Beside each is what it held when it was made, which `test_fixtures.py` holds every later version to.
"""

import base64
import json
import tempfile
from pathlib import Path

from warband import Campaign, Store
from warband.game.migrations import MIGRATIONS

FOLDER = Path(__file__).parent / "fixtures"
PICTURE = base64.b64decode("R0lGODlhAQABAIAAAP///wAAACwAAAAAAQABAAACAkQBADs=")
FACTS = ("kind", "side", "status", "hp", "max_hp", "level", "leader", "conditions", "squares", "members", "member_hp",
         "names", "survived", "arrows", "xp", "coin", "loyalty", "kit", "segments", "quarry")  # fmt: skip
BLADE = [{"name": "blade", "bonus": 4, "damage": "1d8+1"}]
LEADER = {"name": "Ysolde", "pc": True, "hp": 40, "level": 4, "scores": {"cha": 16}, "attacks": BLADE}
# For each system: its settings, what its leader and band add, and what is done after the first fight.
CAMPAIGNS = {
    "d20": (
        {"area": "per-member"},
        {"bab": 4, "feats": ["command"]},
        {"squad": 12, "hp": 5, "attacks": BLADE},
        [("recover", {"unit": "Løvhær"})],
    ),
    "basic": (
        {"wage": 2, "prices": {"quiver": 5}},
        {"coin": 300},
        {"squad": 5, "level": 1, "kit": "archers", "quivers": 2, "names": ["Ada", "Björn", "Χλόη", "Дима", "Eli"]},
        [("payday", {"unit": "Løvhær", "xp": 9000, "treasure": 600}), ("recruit", {"unit": "Ysolde"})],
    ),
    "pf2e": (
        {"rout": "never"},
        {},
        {"from": "City Guard Squadron"},
        [("quarry", {"unit": "Løvhær", "target": "Wyrm"})],
    ),
}
FIELD = {
    "map": {"size": [16, 12]},
    "units": [
        {"name": "Wyrm", "hp": 400, "at": [14, 2], "attacks": BLADE},
        {"name": "Lurker", "hp": 9, "at": [15, 11], "hidden": True, "arrives": 9},
    ],
}


def played(store, system):
    """One fight is written back. Another is under way, with a picture, a step undone and a question open."""
    settings, leader, band, in_town = CAMPAIGNS[system]
    units = [LEADER | leader, {"name": "Løvhær", "leader": "Ysolde", **band}, {"name": "Tam", "pc": True}]
    campaign = Campaign.begin(store, f"The {system} saga", system, units, seed=11, settings=settings)
    for name in ("The ford", "The lair"):
        fight = campaign.fight({"name": name, **FIELD}, ["Løvhær"])
        fight.do("start")
        for _ in range(3):
            fight.do("auto")
        fight.do("damage", target="Løvhær", amount=26 if name == "The ford" else 2)
        if name == "The ford":
            campaign.bring_home(fight, {"Ysolde": {"conditions": {"cursed": 1}}})
            for step, keys in in_town:
                campaign.do(step, **keys)
    fight.do("map", image=store.put_picture(PICTURE), scale=20, x=0, y=0)
    fight.do("effect", target="Wyrm", condition="slowed", rounds=2)
    fight.do("next")
    fight.undo()
    fight.sitting.prefer(real_dice={"sides": ["*"]})
    fight.sitting.attempt("damage", {"target": "Wyrm", "amount": "2d6"}, fight.sitting.revision)
    return campaign


def standing(game):
    state = game.to_dict()
    units = {name: {fact: unit[fact] for fact in FACTS if fact in unit} for name, unit in state["units"].items()}
    return {"round": state["round"], "active": state["active"], "units": units}


def contents(campaign):
    """Each game as it stands, and with every step undone and redone. It leaves them as they were."""
    games = {}
    for saved in (campaign, *campaign.fights):
        game, cursor = saved.game, saved.game.cursor
        held = {"now": standing(game), "question": saved.sitting.question and saved.sitting.question["prompt"]}
        while game.cursor < len(game.entries):
            game.redo()
        held |= {"last": standing(game), "log": [line["text"] or line["secret"] for line in game.log]}
        while game.cursor:
            game.undo()
        held["first"] = standing(game)
        while game.cursor < cursor:
            game.redo()
        games[saved.name] = held
    return {"away": {name: fight.name for name, fight in campaign.away.items()}, "games": games}


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for system in CAMPAIGNS:
        path = FOLDER / f"{system}-format-{len(MIGRATIONS)}.warband"
        if not path.exists():
            with tempfile.TemporaryDirectory() as folder, Store(folder) as store:
                campaign = played(store, system)
                campaign.export(path)
                path.with_suffix(".json").write_text(json.dumps(contents(campaign)) + "\n", "utf-8")
            print(path)
