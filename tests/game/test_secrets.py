"""In random battles of every system, nothing that a player can get depends on a secret."""

import asyncio
import contextlib
import json
import random
import re
from importlib import import_module
from types import SimpleNamespace

import pytest
from game.seated import ANN, BEN, Player, gm
from random_battles import creature, offered_step, random_battle, random_play

import warband
from warband.core.system import objection
from warband.core.units import ACTIVE, WAITING
from warband.game.permission import OWN_STEPS, PLAYERS_KEYS, players_step
from warband.game.stepping import steps_of
from warband.game.stumbling import rehearsed
from warband.game.view import player_destinations, player_focus, player_odds, player_template
from warband.rules import SYSTEMS
from warband.table.app import FEATURES
from warband.table.guard import Role
from warband.table.hub import REQUESTS, Table, Viewer
from warband.table.players import hello
from warband.table.players_view import phone_view, screen_view

each_system = pytest.mark.parametrize("system", SYSTEMS)
# What anyone can see of an enemy, or is tried apart.
EVIDENT = ("hp", "max_hp", "count", "squad", "members", "retainers", "arrives", "initiative_roll", "conditions")


def scene(store, system, seed):
    """Some way into a fight, with red held by Ann and up, a hidden Lurker and a Straggler yet to arrive."""
    game, rng = random_battle(system, seed), random.Random(seed)
    for _ in random_play(game, seed, seed % 5 * 4):
        pass
    for name, secret in (("Lurker", {"hidden": True}), ("Straggler", {"arrives": 50})):
        game.do(
            "add",
            unit={"name": name, "side": rng.choice(["blue", "green"]), **creature(rng), "size": "medium", **secret},
        )
    game.do("add", unit={"name": "Hero", "side": "red", "pc": True, **creature(rng), "size": "medium"})
    red = [unit for unit in game.battle.units if unit.spec["side"] == "red" and unit.status == ACTIVE]
    game.do("turn", unit=rng.choice(red).name)
    if seed % 4 > 1 and "blue champion" in game.to_dict()["units"]:
        game.do("set", unit="blue champion", hidden=True)  # most likely, it leads some who can be seen
    game.do("add", unit={"name": "Villain", "side": "blue", **creature(rng), "size": "medium", "hp": 100})
    sitting = store.create(game)
    sitting.claim(ANN, "Hero")
    for unit in red:
        sitting.give(unit.name, ANN)
    return sitting, rng


def tried(veil, step, keys):
    """The refusal, if any, that a player's step meets before the true battle is touched."""
    return objection(lambda: rehearsed(veil.game, players_step(veil, ANN, step, keys)[0]))


def all_that_ann_can_get(sitting):
    veil, view = sitting.veil, Player(sitting).view
    got = [view, *(player_focus(veil, ANN, unit["name"]) for unit in view["units"])]
    for offer in [offer for focus in got[1:] for offer in focus["offers"]]:
        step, keys = offer["step"], offer["keys"]
        if offer["pick"] == "to":
            got.append(player_destinations(veil, ANN, step, keys))
        elif offer["pick"] == "origin":
            got += [player_template(veil, ANN, keys | {"origin": [x, 6]}) for x in range(1, 16, 3)]
        elif offer["pick"] == "target" and step == "attack":
            for name in ("Lurker", "Lurke", "Straggler", "Villain"):
                got.append(tried(veil, step, keys | {"target": name}))
                got.append(objection(player_odds, veil, ANN, step, keys | {"target": name}))
    return json.dumps(got)


def secret_changes(sitting, rng):
    game = sitting.game
    yield "set", {"unit": "Lurker", "at": [rng.randrange(16), rng.randrange(12)]}
    yield "set", {"unit": "Lurker", "max_hp": 77}
    yield "damage", {"target": "Lurker", "amount": 1}
    yield "effect", {"target": "Lurker", "condition": "blessed", "rounds": 3}
    yield "effect", {"target": "Straggler", "condition": "blessed"}
    yield "set", {"unit": "Straggler", "arrives": 40}
    yield "add", {"unit": {"name": "Skulker", "side": "violet", "hp": 5, "hidden": True, "count": 2}}
    yield "set", {"unit": "Villain", "max_hp": 200}
    yield "set", {"unit": "Villain", "notes": [{"name": "Plan", "text": "Flees at dawn."}]}
    yield "set", {"unit": "Villain", "attacks": [{"name": "poisoned knife", "damage": "9d4", "bonus": 19}]}
    enemies = [unit.name for unit in game.battle.listed() if unit.spec["side"] != "red" and unit.status <= WAITING]
    numbers = [key for key in steps_of(game.system)["set"].keys if key.kind in ("int", "numbers")]
    for key in rng.sample(numbers, 6):
        value = rng.randint(2, 12)
        if key.name not in EVIDENT:
            value = value if key.kind == "int" else {(key.choices or ["fire"])[0]: value}
            yield "set", {"unit": rng.choice(enemies), key.name: value}
    yield "set", {"unit": rng.choice(enemies), "ac": rng.randint(5, 25)}
    yield "set", {"unit": "Lurker", "name": "Prowler"}
    yield "remove", {"unit": ["Prowler", "Straggler"]}


def pages(sitting, store):
    """Ann's phone, Ben's and the shared screen, with all that they are sent from now on."""
    table, messages = Table(store, SimpleNamespace(players_qr=lambda: None)), []
    table.current = sitting
    for draw, player in ((phone_view, ANN), (phone_view, BEN), (screen_view, None)):
        viewer = Viewer(table, Role.PLAYERS, draw, messages.append)
        table.viewers.add(viewer)
        if player:
            hello(viewer, player)
    table.push()
    assert len(messages) == 3
    messages.clear()
    return table, messages


@each_system
@pytest.mark.parametrize("seed", range(8))
def test_changing_a_secret_changes_nothing_and_sends_nothing(store, system, seed):
    sitting, rng = scene(store, system, seed)
    table, messages = pages(sitting, store)
    before, done = all_that_ann_can_get(sitting), 0
    assert "Villain" in before
    assert [name for name in sitting.veil.secrets if f'"{name}"' in Player(sitting).text] == []
    assert {"Lurker", "Straggler"} <= sitting.veil.secrets
    for step, keys in secret_changes(sitting, rng):
        with contextlib.suppress(warband.Refused):
            gm(sitting, step, **keys)
            done += 1
        table.push()
        assert messages == [], (step, keys)
        assert all_that_ann_can_get(sitting) == before, (step, keys)
    assert done >= 10
    gm(sitting, "set", unit="Villain", hp=20)
    table.push()
    assert len(messages) == 3
    gm(sitting, "set", unit="Villain", hp=30)
    table.push()
    assert len(messages) == 3


@each_system
@pytest.mark.parametrize("seed", range(8))
def test_a_hidden_turn_leaves_no_gap(store, system, seed):
    sitting, _ = scene(store, system, seed)
    ann, hidden_turns = Player(sitting), 0
    for _ in range(4 * len(sitting.game.battle.units)):
        before, active = ann.view, sitting.game.battle.active()
        gm(sitting, "next")
        while sitting.question:
            sitting.answer({}, sitting.revision)
        assert "Lurker" not in ann.text
        if active.name == "Lurker":
            hidden_turns += 1
            # Only when a round opens with dice still to roll is there no turn to show.
            assert before["active"] in before["order"] or not any(unit["done"] for unit in before["units"])
    assert hidden_turns > 0


@each_system
@pytest.mark.parametrize("seed", range(6))
def test_the_server_takes_a_players_own_steps_and_no_others(store, system, seed):
    sitting, rng = scene(store, system, seed)
    ann, ben, active = Player(sitting), Player(sitting, BEN), sitting.game.battle.active().name
    gm(sitting, "add", unit={"name": "Idler", "side": "red", "pc": True, "hp": 9})
    ben.take("Idler")
    for name, step in steps_of(sitting.game.system).items():
        if step.who != "unit" and name not in OWN_STEPS:
            assert "Only the GM" in ann.refused(name, unit=active, target="Villain")
    assert "only a name" in ann.refused("damage", target="Villain", amount=5)
    assert "not yours" in ben.refused("next")
    assert "not Idler's turn" in ben.refused("spend", unit="Idler")
    assert "not yours" in ann.refused("spend", unit="Villain")
    for offer in sitting.game.offers(active):
        assert offer.keys.keys() <= PLAYERS_KEYS
    for _ in range(3):
        if offered := offered_step(sitting.veil.game, rng, active):
            step, keys = offered
            assert "not yours" in ben.refused(step, **keys)
            assert "`force`" in ann.refused(step, **keys, force=True)
            assert "`modifier`" in ann.refused(step, **keys, modifier=5)
    ann.do("next", group=True)
    assert sitting.pending or sitting.game.battle.active().name != active


@each_system
@pytest.mark.parametrize("seed", range(1, 12, 2))
def test_a_move_onto_a_hidden_unit_is_never_refused_and_reveals_it(store, system, seed):
    game, rng = random_battle(system, seed), random.Random(seed)
    game.do("add", unit={"name": "Lurker", "side": "blue", "hp": 9, "hidden": True})
    sitting, found = store.create(game), 0
    ann = Player(sitting)
    for unit in [one for one in game.battle.units if one.spec["side"] == "red" and one.status == ACTIVE][:4] * 2:
        sitting.give(unit.name, ANN)
        gm(sitting, "turn", unit=unit.name)
        while sitting.question:
            sitting.answer({}, sitting.revision)
        moves = [one for one in player_focus(sitting.veil, ANN, unit.name)["offers"] if one["step"] == "move"]
        if not moves or moves[0]["why_not"]:
            continue
        to = rng.choice(player_destinations(sitting.veil, ANN, "move", moves[0]["keys"]))
        keys = moves[0]["keys"] | {"to": to, "fit": True}
        if tried(sitting.veil, "move", keys):
            continue  # a large creature cannot stand with its corner on every square that it could cover
        battle = rehearsed(sitting.veil.game, {"do": "move", **keys}).battle
        ahead = [
            one
            for one in battle.grid.points(battle.units[unit.id].squares)
            if one not in ann.unit(unit.name)["squares"]
        ]
        if ahead:
            gm(sitting, "set", unit="Lurker", at=rng.choice(ahead), hidden=True)
            ann.do("move", **keys)
            assert ann.unit("Lurker")["squares"][0] not in ann.unit(unit.name)["squares"]
            assert ann.log[-1].endswith("runs into Lurker, and stops.")
            sitting.undo(sitting.revision)
            found += 1
    assert found > 0


@each_system
@pytest.mark.parametrize("seed", range(6))
def test_a_whole_fights_log_gives_no_hp_ac_or_dc(store, system, seed):
    game = random_battle(system, seed)
    game.do("auto", whole=True)
    sitting = store.create(game)
    sitting.give(game.battle.units[0].name, ANN)
    figures = re.compile(r"\b(?:AC|DC|AV) \d|\d hp|hp is|against \w+ \d+:")
    assert figures.search(json.dumps(game.log))
    assert [line for line in sitting.veil.lines(game.log) if figures.search(json.dumps(line))] == []


def test_deleting_the_shown_battle_does_not_show_another(store):
    sitting, _ = scene(store, "d20", 0)
    table, _ = pages(sitting, store)
    table.current, _ = scene(store, "d20", 1)
    store.delete(sitting.id)
    table.push()
    assert {viewer.sent["screen"] for viewer in table.viewers} == {"waiting"}


@each_system
def test_the_players_link_is_refused_every_request_of_the_gms(store, system):
    for feature in FEATURES:
        import_module(f"warband.table.{feature}")
    sitting, _ = scene(store, system, 1)
    table, _ = pages(sitting, store)
    theirs = {name for role, name in REQUESTS if role is Role.PLAYERS}
    assert theirs == {"hello", "take", "leave", "roll", "do", "answer", "cancel", "select", "reach", "landing",
                      "template", "own-odds"}  # fmt: skip
    viewer = next(iter(table.viewers))
    for name in {name for _, name in REQUESTS} - theirs:
        assert asyncio.run(table.answer(viewer, name, {})) == {"error": "This page cannot do that."}
