from pf2e_cast import HOUND, LED, PIKES, REEVE, TROLL, at, field, fight


def labelled(game, name):
    return {offer.label: offer for offer in game.offers(name)}


def test_a_leader_and_troop_are_offered_together_with_reasons():
    game = fight(REEVE, at(LED, 0, 0), HOUND, at(TROLL, 12, 1), map=field(), turn="Reeve")
    offers = labelled(game, "Reeve")
    assert set(offers) == set(labelled(game, "Pikes"))
    assert (offers["Pikes: Stones (2 actions)"].pick, offers["Pikes: Stones (2 actions)"].why_not) == ("origin", "")
    assert "beyond Reeve's reach" in offers["Reeve: Mace"].why_not
    assert "No enemy is in reach" in offers["Pikes: Spears (3 actions)"].why_not
    assert not offers["Reeve: Command Hound"].why_not
    game.do("spend", unit="Reeve", actions=1)
    game.do("spend", unit="Pikes", actions=1)
    assert "(K10)" in labelled(game, "Reeve")["Reeve: Stride"].why_not


def test_a_drag_on_the_troop_is_a_move_by_whoever_has_begun():
    game = fight(REEVE, at(LED, 0, 0), at(TROLL, 12, 1), map=field(), turn="Reeve")
    game.do("spend", unit="Reeve", actions=1)
    assert next(offer for offer in game.offers("Pikes") if offer.pick == "to").keys == {"unit": "Reeve"}


def test_a_troops_card():
    game = fight(REEVE, LED, TROLL, turn="Reeve")
    game.do("damage", target="Pikes", amount=30, dice={"rout": [8]})
    card = game.card("Pikes")
    assert (card.pips, card.marks, card.full_hp) == ((3, 4), [50, 25], 75)
    assert card.turn == "5 actions (Reeve up to 3, Pikes 3), 3 moves left"
    assert ("AC", "17", "18 - frightened 1") in card.lines
    assert "DC 17 basic Reflex" in next(value for label, value, _ in card.lines if label == "Stones")


def test_camp_offers_can_be_done_as_given():
    game = fight(PIKES)
    game.do("damage", target="Pikes", amount=30)
    for offer in game.system.camp_offers(game.battle, game.battle.units[0]):
        assert not offer.why_not
        game.do(offer.step, **offer.keys)
    assert game.card("Pikes").pips == (4, 4)
