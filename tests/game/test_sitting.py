"""A saved game in play: revisions, open questions, undo and redo, before and after a restart."""

import pytest
from d20_cast import PIKES, REEVE, STAUNCH, TROLL, facts
from game.seated import ANN, Player, gm, sit

import warband
from warband.game.store import Store


def test_f13_of_two_entries_at_once_the_later_is_refused_and_can_be_repeated(store):
    sitting = sit(store, REEVE, STAUNCH, TROLL)
    revision = sitting.revision
    assert store.open(sitting.id).revision == revision
    sitting.attempt("damage", {"target": "Pikes", "amount": 5}, revision)
    for stale in (lambda: sitting.attempt("damage", {"target": "Pikes", "amount": 7}, revision),
                  lambda: sitting.undo(revision), lambda: sitting.redo(revision)):  # fmt: skip
        with pytest.raises(warband.Refused, match="changed just before"):
            stale()
    assert facts(sitting.game, "Pikes")["hp"] == 55
    gm(sitting, "damage", target="Pikes", amount=7)
    assert facts(sitting.game, "Pikes")["hp"] == 48


def test_an_open_question_and_its_answers_so_far_survive_a_restart(tmp_path):
    with Store(tmp_path) as store:
        sitting = sit(store, REEVE, TROLL)
        ann = Player(sitting).take("Reeve")
        gm(sitting, "turn", unit="Reeve")
        sitting.roll_own(ANN, True)
        ann.do("attack", unit="Reeve", target="Troll")
        ann.answer("15")
        before = ann.view
    with Store(tmp_path) as store:
        ann = Player(store.open(sitting.id))
        assert ann.view == before and before["question"]["purpose"] == "damage"
        with pytest.raises(warband.Refused, match="question is open"):
            gm(ann.sitting, "next")
        ann.answer("8")
        assert facts(ann.sitting.game, "Troll")["hp"] == 290


def test_undo_drops_an_open_question_before_any_step(store):
    sitting = sit(store, REEVE, TROLL)
    sitting.prefer(real_dice={"sides": ["*"]})
    gm(sitting, "damage", target="Troll", amount=5)
    assert gm(sitting, "start") is None
    sitting.undo(sitting.revision)
    assert (sitting.question, facts(sitting.game, "Troll")["hp"]) == (None, 295)


def test_undo_and_redo_go_on_after_each_restart(tmp_path):
    with Store(tmp_path) as store:
        sitting = sit(store, REEVE, PIKES, TROLL)
        states = [sitting.game.to_dict()]
        for step in ("start", "auto", "auto", "auto"):
            gm(sitting, step)
            while sitting.question:
                sitting.answer({}, sitting.revision)
            states.append(sitting.game.to_dict())
    for way, expected in (("undo", states[-2::-1]), ("redo", states[1:])):
        for state in expected:
            with Store(tmp_path) as store:
                again = store.open(sitting.id)
                getattr(again, way)(again.revision)
                assert again.game.to_dict() == state
        with Store(tmp_path) as store, pytest.raises(warband.Refused, match=f"nothing to {way}"):
            again = store.open(sitting.id)
            getattr(again, way)(again.revision)


def test_a_new_step_after_an_undo_ends_the_redo_on_disk_too(tmp_path):
    with Store(tmp_path) as store:
        sitting = sit(store, REEVE, TROLL)
        for amount in (1, 2):
            gm(sitting, "damage", target="Troll", amount=amount)
        sitting.undo(sitting.revision)
        sitting.undo(sitting.revision)
        gm(sitting, "damage", target="Troll", amount=10)
    with Store(tmp_path) as store:
        game = store.open(sitting.id).game
        assert (len(game.entries), facts(game, "Troll")["hp"]) == (1, 290)


def test_a_unit_that_takes_an_undone_ones_place_does_not_take_its_player(store):
    sitting = sit(store, REEVE)
    gm(sitting, "add", unit={"name": "Mira", "side": "town", "pc": True})
    ann = Player(sitting).take("Mira")
    sitting.undo(sitting.revision)
    gm(sitting, "add", unit=TROLL)
    assert ann.view["yours"] == [] and "hp" not in ann.unit("Troll")
