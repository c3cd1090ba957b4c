"""What players see and may do, in small scenes."""

import pytest
from d20_cast import PIKES, RAIDERS, REEVE, TROLL, at, field
from game.seated import ANN, BEN, Player, gm, sit

import warband
from warband.game.permission import NOT_NOW
from warband.game.sitting import STALE
from warband.game.store import Store
from warband.game.view import player_destinations, player_focus, player_odds, player_view
from warband.rules import SYSTEMS

AMBUSHERS = RAIDERS | {"name": "Ambushers", "hidden": True}
SCOUT = {"name": "Scout", "side": "town", "pc": True, "hp": 12, "attacks": [{"bonus": 3, "damage": "1d6"}]}
LURKER = {"name": "Lurker", "side": "wild", "hp": 9, "hidden": True}
CORRIDOR = {"terrain": "############\n............\n############"}


def in_order(sitting, *names):
    for place, name in enumerate(names):
        gm(sitting, "set", unit=name, initiative_roll=30 - place)
    gm(sitting, "start")


def test_f06_a_hidden_squad_rolls_and_moves_unseen(store):
    sitting = sit(store, at(REEVE, 1, 1), at(TROLL, 9, 1), at(AMBUSHERS, 20, 8), map=field())
    ann = Player(sitting).take("Reeve")
    gm(sitting, "start")
    gm(sitting, "turn", unit="Ambushers")
    before = ann.view
    gm(sitting, "move", unit="Ambushers", to=[17, 8])
    assert ann.view == before
    assert "Ambushers" not in ann.text and "[17, 8]" not in ann.text
    assert sorted(before["order"]) == ["Reeve", "Troll"]
    assert [line["id"] for line in before["log"]] == list(range(len(before["log"])))
    gm(sitting, "set", unit="Ambushers", hidden=False)
    assert [17, 8] in ann.unit("Ambushers")["squares"]
    assert not any("Ambushers" in line for line in ann.log)


def test_f15_a_hidden_squad_stays_hidden_and_a_renamed_one_renamed(tmp_path):
    with Store(tmp_path) as store:
        sitting = sit(store, REEVE, PIKES, AMBUSHERS)
        Player(sitting).take("Reeve")
        gm(sitting, "set", unit="Pikes", name="Old Guard")
    with Store(tmp_path) as store:
        ann = Player(store.open(sitting.id))
        assert "Ambushers" not in ann.text
        assert ann.view["yours"] == ["Reeve", "Old Guard"]


@pytest.mark.parametrize("order", ["Lurker Reeve Troll", "Reeve Lurker Troll", "Reeve Troll Lurker"])
def test_the_rounds_look_as_they_would_without_the_hidden_unit(store, order):
    with_it, without = sit(store, REEVE, TROLL, LURKER), sit(store, REEVE, TROLL)
    in_order(with_it, *order.split())
    in_order(without, "Reeve", "Troll")
    for _ in range(6):
        if with_it.game.battle.active().name == "Lurker":
            assert player_view(with_it) == player_view(without)
            gm(with_it, "next")
        assert player_view(with_it) == player_view(without)
        gm(with_it, "next")
        gm(without, "next")


def test_a_player_who_seems_to_be_up_waits_for_the_hidden_turn(store):
    sitting = sit(store, REEVE, TROLL, LURKER)
    ann = Player(sitting).take("Reeve")
    in_order(sitting, "Lurker", "Reeve", "Troll")
    assert ann.refused("attack", unit="Reeve", target="Troll") == NOT_NOW
    assert ann.refused("next") == NOT_NOW


def test_victory_does_not_tell_whether_anyone_hides(store):
    logs = []
    for others in ([], [LURKER]):
        sitting = sit(store, REEVE, TROLL, *others)
        in_order(sitting, "Reeve", "Troll", *(one["name"] for one in others))
        gm(sitting, "damage", target="Troll", amount=300)
        logs.append(Player(sitting).log)
    assert logs[0] == logs[1]


def test_a_players_own_words_cannot_find_a_hidden_name(store):
    sitting = sit(store, REEVE, TROLL, LURKER)
    ann = Player(sitting).take("Reeve")
    gm(sitting, "turn", unit="Reeve")
    ann.do("spend", unit="Reeve", what="Lurker")
    assert "Lurker" in ann.log[-1]
    gm(sitting, "turn", unit="Troll")
    gm(sitting, "spend", unit="Troll", what="a signal to Lurker")
    assert "signal" not in ann.text


def test_an_enemy_shows_a_state_until_the_gm_reveals_its_numbers(store):
    sitting = sit(store, REEVE, TROLL | {"ac": 19, "notes": [{"name": "Weakness", "text": "Fears goats."}]})
    ann = Player(sitting).take("Reeve")
    gm(sitting, "turn", unit="Reeve")
    ann.do("attack", unit="Reeve", target="Troll", dice={"attack": [15], "damage": [5]})
    assert ann.unit("Troll")["state"] == "hurt"
    assert not {"hp", "max_hp", "ac"} & ann.unit("Troll").keys()
    assert [text for line in ann.view["log"] for text in line["sums"] if text.startswith("attack")] == [
        "attack: d20 15 + attack 5 = 20"
    ]
    assert "293" not in ann.text.replace(ann.view["revision"], "")
    assert player_focus(sitting.veil, ANN, "Troll")["notes"] == []
    gm(sitting, "set", unit="Troll", revealed=True)
    assert (ann.unit("Troll")["hp"], ann.unit("Troll")["ac"]) == (293, 19)
    assert player_focus(sitting.veil, ANN, "Troll")["notes"][0]["text"] == "Fears goats."
    assert player_focus(sitting.veil, ANN, "Troll")["offers"] == []


def test_odds_come_only_with_revealed_numbers(store):
    sitting = sit(store, REEVE, TROLL | {"ac": 16})
    Player(sitting).take("Reeve")
    gm(sitting, "turn", unit="Reeve")
    keys = {"unit": "Reeve", "target": "Troll"}
    with pytest.raises(warband.Refused, match="not revealed"):
        player_odds(sitting.veil, ANN, "attack", keys)
    gm(sitting, "set", unit="Troll", revealed=True)
    odds = player_odds(sitting.veil, ANN, "attack", keys)()
    assert odds["chances"]["hurt"]["share"] == pytest.approx(0.5, abs=0.1)
    assert odds.keys() == {"damage", "members_lost", "kinds", "chances"}


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_move_into_a_hidden_unit_stops_and_reveals_it(store, system):
    sitting = sit(store, at(SCOUT, 0, 1), at(LURKER, 3, 1), system=system, map=CORRIDOR)
    ann = Player(sitting).take("Scout")
    gm(sitting, "turn", unit="Scout")
    squares = player_destinations(sitting.veil, ANN, "move", {"unit": "Scout"})
    assert [3, 1] in squares and [4, 1] in squares
    before = ann.view
    for to in ([3, 1], [4, 1]):
        ann.do("move", unit="Scout", to=to)
        assert ann.unit("Scout")["squares"] == [[2, 1]]
        assert ann.unit("Lurker")["squares"] == [[3, 1]]
        assert ann.log[-1] == "Scout runs into Lurker, and stops."
        sitting.undo(sitting.revision)
        assert ann.view == before
    ann.do("move", unit="Scout", to=[1, 1])
    assert "Lurker" not in ann.text


def test_a_unit_beside_a_hidden_one_finds_it_without_moving(store):
    sitting = sit(store, at(SCOUT, 2, 1), at(LURKER, 3, 1), map=CORRIDOR)
    ann = Player(sitting).take("Scout")
    gm(sitting, "turn", unit="Scout")
    ann.do("move", unit="Scout", to=[5, 1])
    assert ann.unit("Scout")["squares"] == [[2, 1]]
    assert ann.unit("Lurker")["state"] == "unhurt"


def test_taking_a_character_takes_its_squads_and_nothing_else_is_free(store):
    sitting = sit(store, REEVE, PIKES, SCOUT, TROLL, LURKER)
    ann, ben = Player(sitting), Player(sitting, BEN)
    assert ann.view["free"] == ["Reeve", "Pikes", "Scout"]
    assert ann.take("Reeve").view["yours"] == ["Reeve", "Pikes"]
    assert ben.view["free"] == ["Scout"]
    assert ANN not in ben.text
    for name, why in (("Pikes", "not free"), ("Troll", "not free"), ("Lurker", "no unit")):
        with pytest.raises(warband.Refused, match=why):
            ben.take(name)
    sitting.take_back("Pikes")
    assert (ann.view["yours"], ben.view["free"]) == (["Reeve"], ["Scout"])
    sitting.give("Pikes", BEN)
    sitting.release(ANN)
    assert (ben.view["yours"], ann.view["free"]) == (["Pikes"], ["Reeve", "Scout"])


def rolling(store):
    sitting = sit(store, REEVE, SCOUT, TROLL)
    ann = Player(sitting).take("Reeve")
    gm(sitting, "turn", unit="Reeve")
    sitting.roll_own(ANN, True)
    ann.do("attack", unit="Reeve", target="Troll")
    return sitting, ann


def test_a_player_is_asked_for_their_own_dice_and_not_told_the_number_to_beat(store):
    sitting, ann = rolling(store)
    ben = Player(sitting, BEN).take("Scout")
    assert not {"dc", "need", "outcomes"} & ann.view["question"].keys()
    assert ben.view["question"] is None
    for player, answer, why in ((ben, "15", "no question"), (ann, {"passed": 1}, "Give the dice"),
                                (ann, "15 +3", "modifier"), (ann, "15 16", "does not fit")):  # fmt: skip
        with pytest.raises(warband.Refused, match=why):
            player.answer(answer)
    ann.answer("15")
    ann.answer("4")
    assert ann.log[-1] == "Troll takes 6 damage."


def test_against_a_revealed_unit_the_question_has_the_number_to_beat(store):
    sitting, ann = rolling(store)
    sitting.cancel(ANN)
    gm(sitting, "set", unit="Troll", revealed=True)
    ann.do("attack", unit="Reeve", target="Troll")
    assert ann.view["question"]["need"] == 6


def test_a_player_cannot_cancel_once_a_die_is_cast_but_the_gm_can_answer_and_undo(store):
    sitting, ann = rolling(store)
    ann.answer("15")
    with pytest.raises(warband.Refused, match="Only the GM"):
        sitting.cancel(ANN)
    sitting.answer("4", sitting.revision)
    assert ann.unit("Troll")["state"] == "hurt"
    sitting.undo(sitting.revision)
    assert ann.unit("Troll")["state"] == "unhurt"


def test_a_players_dice_are_never_an_enemys(store):
    sitting = sit(store, REEVE, RAIDERS | {"fearless": False})
    ann = Player(sitting).take("Reeve")
    gm(sitting, "turn", unit="Reeve")
    assert "not yours" in ann.refused("attack", unit="Reeve", target="Raiders", dice={"morale": {"Raiders": [1]}})
    assert "`flanking`" in ann.refused("attack", unit="Reeve", target="Raiders", flanking=True)


def test_a_character_who_is_only_a_name_enters_damage_on_their_turn(store):
    sitting = sit(store, {"name": "Mira", "side": "town", "pc": True}, TROLL)
    ann = Player(sitting).take("Mira")
    in_order(sitting, "Mira", "Troll")
    ann.do("damage", target="Troll", amount=14, critical=True)
    assert sitting.game.to_dict()["units"]["Troll"]["hp"] == 286
    ann.do("next")
    assert "not Mira's turn" in ann.refused("damage", target="Troll", amount=14, source="Mira")


def test_a_double_tap_is_done_once(store):
    sitting = sit(store, REEVE, PIKES, TROLL)
    ann = Player(sitting).take("Reeve")
    in_order(sitting, "Reeve", "Pikes", "Troll")
    revision = ann.view["revision"]
    sitting.attempt("next", {}, revision, ANN)
    with pytest.raises(warband.Refused) as caught:
        sitting.attempt("next", {}, revision, ANN)
    assert (str(caught.value), ann.view["active"]) == (STALE, "Pikes")


def test_a_troop_keeps_its_place_in_the_order_though_its_leader_hides(store):
    chief = {"from": "Reaver Chief", "name": "Chief", "hidden": True}
    troop = {"from": "Fen Reavers", "name": "Reavers", "leader": "Chief"}
    sitting = sit(store, {"name": "Ida", "pc": True}, chief, troop, {"from": "Cutthroat"}, system="pf2e")
    gm(sitting, "start", totals={"initiative": {"Ida": [30], "Chief": [20], "Cutthroat": [10]}})
    gm(sitting, "next")
    view = Player(sitting).view
    assert (view["active"], view["order"]) == ("Reavers", ["Ida", "Reavers", "Cutthroat"])
