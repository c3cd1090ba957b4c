"""Marching out and coming home, in system d20."""

import pytest
from d20_cast import PIKES, REEVE, STAUNCH, TROLL, at, facts, field

import warband
from warband import Campaign, Refused, Store
from warband.game.campaign import SavedGame

SCOUT = {"name": "Scout", "hp": 8}
WILDS = {"name": "The wilds", "units": [TROLL]}


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path) as opened:
        yield opened


@pytest.fixture
def watch(store):
    return Campaign.begin(store, "The watch", "d20", [SCOUT, REEVE, STAUNCH], seed=1)


def names(game, status="active"):
    return [name for name, unit in game.to_dict()["units"].items() if unit["status"] == status]


def end(fight, lives, dies):
    fight.do("end", dice={"survival": [20] * lives + [1] * dies})


def test_a_unit_goes_with_its_leader_and_its_wounds(watch):
    watch.do("damage", target="Pikes", amount=7)
    watch.do("effect", target="Reeve", condition="cursed", modifiers={"ac": -1})
    fight = watch.fight(WILDS, ["Pikes"])
    assert names(fight) == ["Troll", "Reeve", "Pikes"] and list(watch.away) == ["Reeve", "Pikes"]
    assert facts(fight, "Pikes") == facts(watch, "Pikes") and facts(fight, "Pikes")["leader"] == "Reeve"
    assert (facts(fight, "Pikes")["hp"], facts(fight, "Reeve")["ac"]) == (53, 15)


def test_the_campaigns_house_rules_come_too(store):
    rules = {"rules": ["squads", "morale-saves"], "settings": {"area": "per-member"}, "seats": ["Reeve"]}
    campaign = Campaign.begin(store, "House", "d20", [REEVE], **rules)
    setup = campaign.fight({"rules": ["phases"], "settings": {"area": "once", "order_check": True}}).game.battle.setup
    assert setup["rules"] == ["phases", "squads", "morale-saves"] and setup["seats"] == ["Reeve"]
    assert setup["settings"] == {"area": "per-member", "order_check": True}


def test_losses_are_written_back_once_and_undo_opens_the_fight_again(watch):
    fight = watch.fight(WILDS)
    fight.do("start")
    fight.do("damage", target="Pikes", amount=17)
    fight.do("damage", target="Scout", amount=8)
    end(fight, 2, 1)
    assert [str(fate) for fate in watch.summary(fight)] == [
        "Scout: active → down, hp 8 → 0.",
        "Reeve: no change.",
        "Pikes: members 12 → 9, survived 0 → 2, hp 60 → 43.",
    ]
    assert facts(watch, "Pikes")["hp"] == 60
    watch.bring_home(fight)
    assert (facts(watch, "Pikes")["hp"], names(watch, "down"), watch.away) == (43, ["Scout"], {})
    with pytest.raises(Refused, match="only once"):
        watch.bring_home(fight)
    watch.undo()
    assert facts(watch, "Pikes")["hp"] == 60 and len(watch.away) == 3
    watch.redo()
    watch.do("recover", unit="Pikes")
    assert (facts(watch, "Pikes")["members"], facts(watch, "Pikes")["hp"]) == (11, 55)


def test_bringing_them_home_ends_the_fight_as_the_summary_foretold(watch):
    fight = watch.fight(WILDS)
    fight.do("start")
    fight.do("damage", target="Pikes", amount=35)
    fight.do("effect", target="Reeve", condition="blessed", rounds=5)
    foretold = watch.summary(fight)[2].after
    assert fight.to_dict()["round"] == 1
    watch.bring_home(fight)
    assert fight.to_dict()["round"] == 0 and facts(watch, "Reeve")["conditions"] == {}
    assert facts(watch, "Pikes")["survived"] == foretold["survived"] == facts(fight, "Pikes")["survived"] > 0


def test_the_gm_edits_the_summary(watch):
    fight = watch.fight({"units": [TROLL, {"name": "Guide", "side": "party", "hp": 4}]})
    fight.do("damage", target="Pikes", amount=15)
    end(fight, 0, 3)
    assert [(fate.name, fate.keep) for fate in watch.summary(fight)][:2] == [("Guide", False), ("Scout", True)]
    for bad, cause in ({"Troll": {"keep": True}}, "no 'Troll'"), ({"Pikes": {"hp": "lots"}}, "`hp`"):
        with pytest.raises(Refused, match=cause):
            watch.bring_home(fight, bad)
    edits = {"Pikes": {"survived": 2}, "Reeve": {"hp": 3}, "Scout": {"keep": False}, "Guide": {"keep": True}}
    assert "Scout leaves the roster." in str(watch.bring_home(fight, edits))
    assert names(watch) == ["Reeve", "Pikes", "Guide"]
    assert (facts(watch, "Pikes")["survived"], facts(watch, "Reeve")["hp"]) == (2, 3)


def test_a_unit_is_in_one_fight_at_a_time(watch):
    first = watch.fight(WILDS, ["Pikes"])
    with pytest.raises(Refused, match="Pikes is away in The wilds"):
        watch.fight(units=["Pikes"])
    second = watch.fight()
    assert names(second) == ["Scout"]
    with pytest.raises(Refused, match="Nobody on the roster can go"):
        watch.fight()
    first.do("damage", target="Reeve", amount=5)
    second.do("damage", target="Scout", amount=3)
    watch.bring_home(second)
    watch.bring_home(first)
    assert (facts(watch, "Reeve")["hp"], facts(watch, "Scout")["hp"]) == (20, 5)


def test_changes_at_home_are_kept_or_refused_and_never_lost(watch):
    fight = watch.fight(WILDS, ["Pikes"])
    for force in (False, True):
        with pytest.raises(Refused, match=r"Pikes is away in The wilds. Do it there"):
            watch.do("set", unit="Pikes", ac=19, force=force)
    watch.do("set", unit="Scout", name="Ranger", ac=15)
    watch.do("add", unit={"name": "Cook", "hp": 3, "leader": "Ranger"})
    watch.bring_home(fight)
    assert names(watch) == ["Ranger", "Reeve", "Pikes", "Cook"] and facts(watch, "Ranger")["ac"] == 15


def test_neither_undo_nor_redo_drops_what_happened_in_a_fight(watch):
    fight = watch.fight(WILDS)
    fight.do("damage", target="Reeve", amount=5)
    with pytest.raises(Refused, match="has been played since"):
        watch.undo()
    watch.bring_home(fight)
    watch.undo()
    fight.do("damage", target="Reeve", amount=5)
    with pytest.raises(Refused, match="Bring them home afresh"):
        watch.redo()
    watch.bring_home(fight)
    assert facts(watch, "Reeve")["hp"] == 15


def test_calling_them_back_or_deleting_the_battle_frees_them_unhurt(watch, store):
    for free in (watch.call_back, lambda fight: store.delete(fight.sitting.id)):
        fight = watch.fight(WILDS)
        fight.do("damage", target="Reeve", amount=5)
        free(fight)
        assert (watch.away, facts(watch, "Reeve")["hp"]) == ({}, 25)


def test_a_broken_squad_comes_home_as_individuals_and_forms_again(watch):
    fight = watch.fight(WILDS)
    fight.do("damage", target="Pikes", amount=42)
    end(fight, 3, 5)
    fight.do("set", unit="Pikes 1", status="fled")
    watch.bring_home(fight)
    assert names(watch) == ["Scout", "Reeve", "Pikes 1", "Pikes 2", "Pikes 3", "Pikes 4"]
    assert facts(watch, "Pikes 4")["hp"] == 3 and facts(watch, "Pikes 4")["leader"] == "Reeve"
    watch.do("recover", unit="Pikes")
    assert names(watch) == ["Scout", "Reeve", "Pikes"] and facts(watch, "Pikes")["members"] == 7
    # The same field again: what was left of them there gives way.
    assert names(watch.fight(fight)) == ["Troll", "Scout", "Reeve", "Pikes"]


def test_survivors_train_with_recruits_under_a_new_leader(watch):
    watch.do("add", unit={"name": "Lad", "count": 3, "hp": 5})
    watch.do("add", unit=REEVE | {"name": "Marshal"})
    watch.do("disband", unit="Pikes")
    trained = watch.do("train", unit="Reeve", members=["Pikes", "Lad"], name="Pikes")
    assert "a squad of 15, in 5 days" in str(trained)
    with pytest.raises(Refused, match=r"Scout needs the Command feat.*S16"):
        watch.do("appoint", unit="Pikes", target="Scout")
    watch.do("appoint", unit="Pikes", target="Marshal")
    fight = watch.fight(units=["Pikes"])
    assert names(fight) == ["Marshal", "Pikes"]
    fight.do("damage", target="Pikes", amount=65)
    watch.bring_home(fight)
    assert names(watch) == ["Scout", "Reeve", "Marshal", "Pikes 1", "Pikes 2"]


def test_a_leader_who_falls_raises_no_check_at_home_and_still_leads_afterwards(store):
    campaign = Campaign.begin(store, "Nervous", "d20", [REEVE, PIKES])
    fight = campaign.fight(WILDS)
    fight.do("set", unit="Reeve", status="down")
    assert campaign.bring_home(fight).rolls == []
    alone = campaign.fight(WILDS)
    assert facts(alone, "Pikes")["leader"] is None
    campaign.do("heal", target="Reeve", amount=4)
    campaign.bring_home(alone)
    assert facts(campaign, "Pikes")["leader"] == "Reeve"


def test_the_roster_takes_the_places_of_its_namesakes_on_a_map(watch):
    stand_ins = [at(REEVE, 2, 2, hp=99), at(PIKES, 4, 4), at(TROLL, 20, 4)]
    plain = warband.load({"system": "d20", "map": field(), "units": stand_ins})
    fight = watch.fight(plain)
    assert names(fight) == ["Reeve", "Pikes", "Troll", "Scout"] and facts(fight, "Reeve")["hp"] == 25
    assert facts(fight, "Pikes")["squares"] == facts(plain, "Pikes")["squares"]
    assert facts(fight, "Scout")["side"] == "town" and len(facts(fight, "Scout")["squares"]) == 1
    fight.do("auto", whole=True)
    watch.bring_home(fight)
    assert {(unit["side"], len(unit["squares"])) for unit in watch.to_dict()["units"].values()} == {("party", 0)}


def test_they_join_a_battle_under_way_and_can_join_again_after_an_undo(watch, store):
    fight = SavedGame(store.create(warband.load("bridge", seed=2)))
    fight.do("start")
    active = fight.to_dict()["active"]
    watch.fight(fight, ["Pikes"])
    assert fight.to_dict()["active"] == active and {"Reeve", "Pikes"} < set(fight.to_dict()["order"])
    fight.undo()
    watch.fight(fight, ["Pikes"])
    watch.fight(fight, ["Scout"])
    fight.do("damage", target="Scout", amount=1)
    watch.bring_home(fight)
    assert names(watch) == ["Scout", "Reeve", "Pikes"] and facts(watch, "Scout")["hp"] == 7
    with pytest.raises(Refused, match="another campaign"):
        Campaign.begin(store, "Rivals", "d20", [SCOUT]).fight(fight)


def test_a_unit_taken_off_the_table_or_renamed_is_not_lost(watch):
    fight = watch.fight(WILDS, ["Pikes"])
    fight.do("damage", target="Reeve", amount=5)
    fight.do("remove", unit="Reeve")
    fight.do("set", unit="Pikes", name="Scout")
    assert "the one from the fight is Scout (2)" in str(watch.bring_home(fight))
    assert names(watch) == ["Scout", "Reeve", "Scout (2)"] and facts(watch, "Reeve")["hp"] == 20


def test_a_unit_stays_its_players_from_fight_to_fight(watch):
    first = watch.fight(WILDS)
    first.sitting.claim("ines", "Reeve")
    first.sitting.roll_own("ines", True)
    watch.bring_home(first)
    second = watch.fight(units=["Pikes"]).sitting
    assert second.holders == {"Reeve": "ines", "Pikes": "ines"} and second.holding.rolling == ["ines"]
    second.release("ines")
    watch.bring_home(SavedGame(second))
    assert watch.fight().sitting.holders == {}


def test_a_battle_with_no_campaign_starts_one_from_its_survivors(store):
    game = warband.load({"system": "d20", "units": [TROLL, REEVE, STAUNCH, SCOUT | {"side": "town"}]})
    game.do("damage", target="Scout", amount=8)
    game.do("damage", target="Pikes", amount=3)
    campaign = Campaign.from_survivors(store, game, "Veterans")
    assert list(campaign.to_dict()["units"]) == ["Reeve", "Pikes"] and facts(campaign, "Pikes")["hp"] == 57
    with pytest.raises(Refused, match="already belongs"):
        Campaign.from_survivors(store, campaign.fights[0], "Twins")
    with pytest.raises(Refused, match=r"no side 'towm'. Did you mean 'town'"):
        Campaign.from_survivors(store, game, "Typos", "towm")
    assert len(store.battles()) == len(store.campaigns()) == 1
    campaign.undo()
    campaign.bring_home(campaign.fights[0], {"Scout": {"keep": True}})
    assert names(campaign, "down") == ["Scout"]


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda watch: watch.do("start"), "no map and no turns"),
        (lambda watch: watch.do("map", size=[9, 9]), "no map and no turns"),
        (lambda watch: watch.fight({"units": [TROLL | {"name": "Scout"}]}), "its own Scout, on side 'wild'"),
        (lambda watch: watch.fight(units=["Pike"]), "Did you mean 'Pikes'"),
        (lambda watch: watch.fight("bridge", side="warden"), "Did you mean 'wardens'"),
        (lambda watch: Campaign.begin(watch.store, "The watch", "d20"), "already a campaign"),
        (lambda watch: Campaign.open(watch.store, "The witch"), "Did you mean 'The watch'"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(watch, attempt, cause):
    with pytest.raises(Refused, match=cause):
        attempt(watch)
    assert watch.game.entries == [] and watch.store.battles() == [] and len(watch.store.campaigns()) == 1


def test_a_seeded_campaign_plays_the_same_and_each_fight_differently(store):
    def hits(name):
        campaign, rolled = Campaign.begin(store, name, "d20", [SCOUT], seed=7), []
        for _ in range(2):
            fight = campaign.fight(WILDS)
            rolled.append(fight.do("damage", target="Troll", amount="20d6").rolls)
            campaign.bring_home(fight)
        return rolled

    first, second = hits("One")
    assert first != second and [first, second] == hits("Two")
