"""Sampled odds against exact distributions."""

import icepool
import pytest
from icepool import d4, d6, d8, d20

import warband

WALL = {"name": "Target", "side": "b", "hp": 500, "ac": 15}
SWORD = {"name": "sword", "bonus": 6, "damage": "1d8+2"}


def odds(system, attacker, target=WALL, action="attack"):
    units = [{"name": "Actor", "side": "a", "hp": 10, **attacker}, target]
    return warband.load({"system": system, "units": units}, seed=1).odds("Actor", action, "Target", runs=8000)


def assert_agrees(found, exact):
    sampled, below = found["damage"]["distribution"], 0
    assert set(sampled) <= set(exact.outcomes())
    for outcome in exact.outcomes():
        below += sampled.get(outcome, 0)
        assert below == pytest.approx(float(exact.probability("<=", outcome)), abs=0.02)
    assert found["damage"]["mean"] == pytest.approx(float(exact.mean()), abs=4 * exact.sd() / found["runs"] ** 0.5)


def test_d20_an_attack_with_a_threat_range():
    blow = d8 + 2
    threat = (d20 >= 9).if_else(2 @ blow, blow)
    exact = d20.map(lambda face: threat if face >= 19 else blow if face >= 9 else 0)
    assert_agrees(odds("d20", {"attacks": [SWORD | {"critical": "19-20/x2"}]}), exact)


def test_d20_a_squad_against_a_squad_with_losses_and_morale():
    found = odds("d20", {"squad": 10, "attacks": [SWORD]}, WALL | {"squad": 15, "hp": 8})
    exact = 2 @ (d8 + 2)
    assert_agrees(found, exact)
    assert found["members_lost"]["mean"] == pytest.approx(float((exact // 8).mean()), abs=0.03)
    # A tenth of 120 hp brings a check, at DC 12 with no leader.
    assert found["morale_failure"] == pytest.approx(float(exact.probability(">=", 12)) * 11 / 20, abs=0.02)


def test_basic_a_rank_of_rabble():
    found = odds("basic", {"squad": 4, "kit": "rabble"})
    assert_agrees(found, 3 @ (d20 >= 15).if_else(d4, 0))


def test_pf2e_a_strike_with_its_degrees_of_success():
    blow = d8 + 2
    exact = d20.map(lambda face: 2 * blow if face >= 19 else blow if face >= 9 else 0)
    assert_agrees(odds("pf2e", {"attacks": [SWORD]}), exact)


def test_pf2e_a_volley_with_a_basic_save():
    volley = {"name": "volley", "save": "ref", "dc": 18, "shape": "burst", "size": 10, "range": 60}
    troop = {"troop": True, "hp": 60, "abilities": [volley | {"damage": {2: "2d6"}}]}
    found = odds("pf2e", troop, WALL | {"saves": {"ref": 5}}, "volley")

    def taken(face, damage):
        return 0 if face == 20 else damage // 2 if face >= 13 else damage if face > 3 else 2 * damage

    assert_agrees(found, icepool.map(taken, d20, 2 @ d6))
