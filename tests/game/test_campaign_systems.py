"""Campaigns in every system: random ones stay sound, and a long one adds up."""

import contextlib
import random
import re
from pathlib import Path

import pytest
from random_battles import random_battle, random_play
from test_contract import assert_sound

import warband
from warband import Campaign, Refused, Store
from warband.rules import SYSTEMS

LASTING = ("hp", "max_hp", "members", "member_hp", "names", "arrows", "xp", "coin", "segments", "survived", "level")


def lasting(game, names):
    units = game.to_dict()["units"]
    return {name: {fact: units[name].get(fact) for fact in LASTING} for name in names}


def make_camp(campaign, rng):
    """Some of what the roster offers."""
    for _ in range(6):
        game = campaign.game
        offers = [offer for unit in game.battle.listed() for offer in game.system.camp_offers(game.battle, unit)]
        for offer in rng.sample(offers, min(1, len(offers))):
            typed = {key: 500 for key in offer.ask if key in ("xp", "treasure", "wage", "amount")}
            aimed = {"target": rng.choice(list(offer.targets))} if offer.targets else {}
            with contextlib.suppress(Refused):
                campaign.do(offer.step, **offer.keys, **typed, **aimed)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_random_campaign_carries_every_unit_both_ways_and_undoes_exactly(tmp_path, system, seed):
    rng, first = random.Random(seed), random_battle(system, seed)
    list(random_play(first, seed, 10))
    with Store(tmp_path) as store:
        campaign = Campaign.from_survivors(store, first, "Random", "red")
        for number in range(3):
            make_camp(campaign, rng)
            campaign.do("add", unit={"name": f"newcomer {number}", "hp": 9})
            # Its red side has stand-ins for some of the roster, and may be under way.
            field = random_battle(system, 100 * seed + number)
            if number == 1:
                field.do("start")
            home = campaign.game.snapshot
            try:
                fight = campaign.fight(field, side="red")
            except Refused as refusal:
                assert re.search("no room|has its own", str(refusal)) and campaign.game.snapshot == home
                continue
            assert_sound(fight.game)
            assert lasting(fight, campaign.away) == lasting(campaign, campaign.away)
            for _ in range(rng.randint(0, 12)):
                with contextlib.suppress(Refused):
                    fight.do("auto" if fight.game.battle.round else "start")
                    fight.do("damage", target=rng.choice(list(campaign.away)), amount=rng.randint(1, 30))
            out, kept = campaign.game.snapshot, [fate.name for fate in campaign.summary(fight) if fate.keep]
            campaign.bring_home(fight)
            assert lasting(campaign, kept) == lasting(fight, kept) and campaign.away == {}
            assert_sound(campaign.game)
            back = campaign.game.snapshot
            campaign.undo()
            assert campaign.game.snapshot == out
            campaign.redo()
            assert campaign.game.snapshot == back


PRICES = {"light-armor": 10, "bow": 25, "knife": 3, "quiver": 10}
WAGE, PURSE = 3, 1000


def test_ten_adventures_with_a_restart_between_each_add_up(tmp_path):
    """The ledger is kept here from the rules alone, and never read back from Warband."""
    rng = random.Random(4)
    party = [{"name": "Wren", "pc": True, "scores": {"cha": 18}, "coin": PURSE}, {"name": "Tam", "pc": True}]
    with Store(tmp_path) as store:
        campaign = Campaign.begin(store, "Marches", "basic", party, settings={"wage": WAGE, "prices": PRICES})
        campaign.do("recruit", unit="Wren", dice={"recruit": [6, 6]})
        campaign.do("muster", unit="Wren", name="Bows")
        campaign.do("equip", unit="Bows", kit="archers", armor=2, weapon="bow", quivers=2)
        campaign.do("name", unit="Bows", names=["Ada", "Bram", "Col", "Dot", "Eli", "Fen"])
    members, level, xp_each, arrows, hoard = 6, 0, 0, 20, 0
    purse = PURSE - members * (2 * 10 + 25 + 3 + 2 * 10)
    lost = 0

    for adventure in range(1, 11):
        with Store(tmp_path) as store:
            fight = Campaign.open(store, "Marches").fight({"units": [{"name": "Wyrm", "hp": 5000, "side": "lair"}]})
            for _ in range(volleys := rng.randint(1, 5)):
                fight.do("turn", unit="Bows", choose={"day": True})
                fight.do("attack", unit="Bows", target="Wyrm")
        with Store(tmp_path) as store:  # and one in the middle of the fight
            campaign = Campaign.open(store, "Marches")
            fight = campaign.away["Bows"]
            for _ in range(deaths := rng.randint(0, 2)):
                fight.do("damage", target="Bows", amount=99, dice={"loyalty": [1, 1, 1, 1]})
            campaign.bring_home(fight)
            members, arrows, lost = members - deaths, arrows - volleys, lost + deaths

            each, haul = 100 * rng.randint(5, 15), 30 * rng.randint(10, 40)
            campaign.do("payday", unit="Bows", xp=each * members, treasure=haul, leader_too=True)
            xp_each += each
            level = 1 + sum(xp_each >= need for need in (2000, 4000, 8000, 16000))
            purse, hoard = purse + haul // 3 - WAGE * members, hoard + haul // 3 + WAGE * members
            if adventure in (1, 2):  # while a 12 can still fail
                campaign.do("setback", unit="Bows", dice={"loyalty": [6, 6]}, modifier=-2)
                members, lost = members - 1, lost + 1
            campaign.do("rest")
            campaign.do("new-visit")
            faces = [rng.randint(3, 6), rng.randint(3, 6)]
            campaign.do("recruit", unit="Wren", dice={"recruit": faces})
            total = sum(faces) + 3 - level
            members = min(7, members + (6 if total >= 9 else 1 if total >= 6 else 0))
            if adventure % 3 == 0:
                campaign.do("equip", unit="Bows", restock=True)
                purse, arrows = purse - (20 - arrows) * members, 20

        with Store(tmp_path) as store:
            units = Campaign.open(store, "Marches").to_dict()["units"]
        bows = units["Bows"]
        assert (bows["members"], bows["level"], bows["xp"]) == (members, level, xp_each * members)
        assert (bows["arrows"], bows["coin"], units["Wren"]["coin"]) == (arrows, hoard, purse)
        assert bows["member_hp"] == [4 + 3 * level] * members and len(set(bows["names"])) == members
    assert lost > 6 and level >= 4


def test_a_troop_comes_home_short_of_segments_until_downtime(tmp_path):
    units = [
        {"name": "Captain", "pc": True, "hp": 60},
        {"name": "Guard", "from": "City Guard Squadron", "leader": "Captain"},
        {"name": "Hound", "hp": 20, "minion_of": "Captain"},
        {"name": "Clerk", "hp": 8},
    ]
    riot = {"map": {"size": [20, 20]}, "units": [{"name": "Brute", "hp": 90, "at": [15, 15]}]}
    with Store(tmp_path) as store:
        campaign = Campaign.begin(store, "Watch", "pf2e", units)
        campaign.do("quarry", unit="Guard", target="Brute")
        fight = campaign.fight(riot, ["Guard"])
        there = fight.to_dict()["units"]
        assert list(campaign.away) == ["Captain", "Guard", "Hound"] and there["Guard"]["quarry"] == "Brute"
        assert there["Captain"]["squares"] == there["Hound"]["squares"] == there["Guard"]["squares"]
        fight.do("damage", target="Guard", amount=30, dice={"rout": [20]})
        assert "Guard: hp 75 → 45, lost segments 0 → 1." in str(campaign.bring_home(fight))
        campaign.do("rest", unit="Guard")
        fight = campaign.fight(riot)
        guard = fight.to_dict()["units"]["Guard"]
        assert (guard["hp"], guard["max_hp"], len(guard["squares"])) == (50, 50, 12)
        campaign.bring_home(fight)
        campaign.do("replenish", unit="Guard")
        assert len(campaign.fight(riot).to_dict()["units"]["Guard"]["squares"]) == 16


def test_a_fight_of_another_system_is_refused(tmp_path):
    with Store(tmp_path) as store, pytest.raises(Refused, match="That fight is d20, and Marches is basic"):
        Campaign.begin(store, "Marches", "basic", [{"name": "Wren", "pc": True}]).fight(warband.load("bridge"))


def test_the_manuals_example_prints_what_it_says(tmp_path, monkeypatch, capsys):
    page = (Path(__file__).parents[2] / "docs" / "campaign.md").read_text("utf-8")
    code, printed = re.findall(r"```\w+\n(.*?)```", page, re.S)
    monkeypatch.chdir(tmp_path)
    exec(code, {})
    assert capsys.readouterr().out == printed
