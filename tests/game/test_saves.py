"""The save file under what goes wrong on real machines."""

import json
import os
import random
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import pytest

import warband
from warband import Campaign, Refused, Store, StoreError
from warband.game import migrations
from warband.game.campaign import SavedGame
from warband.game.store import FILE_NAME

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs fork, file modes and resource limits")
GIANT = {"name": "Giant", "hp": 1_000_000}
DUEL = {"system": "d20", "name": "Duel", "units": [GIANT, {"name": "Mira", "pc": True}]}

# It forks for each line read, so that fifty players share the cost of importing Warband.
PLAYER = """
import json, os, random, sys
from warband import Campaign, Refused, Store

def show(campaign):
    games = [campaign, *campaign.fights]
    shown = {one.sitting.id: [one.sitting.revision, one.game.cursor, one.game.snapshot] for one in games}
    os.write(1, json.dumps(shown).encode() + b"\\n")

def play(campaign, rng):
    fight = next(iter(campaign.away.values()), None)
    if fight is None:
        campaign.fight(campaign.fights[0], ["Giant"])
    elif rng.random() < 0.2:
        campaign.bring_home(fight)
    elif rng.random() < 0.2 and fight.game.entries[fight.game.cursor - 1].result.step["do"] == "damage":
        fight.undo()
    else:
        fight.do("damage", target="Giant", amount="1d6")

with Store(sys.argv[1]) as store:
    campaign = Campaign.begin(store, "Saga", "d20", [{"name": "Giant", "hp": 1_000_000}])
    campaign.bring_home(campaign.fight())
while seed := sys.stdin.readline():
    if os.fork() == 0:
        os.write(1, b"%d\\n" % os.getpid())
        campaign, rng = Campaign.open(Store(sys.argv[1]), "Saga"), random.Random(seed)
        for _ in range(5000):
            play(campaign, rng)
            show(campaign)
        os._exit(1)
    os.write(1, b"ended %d\\n" % os.waitstatus_to_exitcode(os.wait()[1]))
"""


def saved_duel(folder, steps=3):
    with Store(folder) as store:
        duel = SavedGame(store.create(warband.load(DUEL, seed=1)))
        for _ in range(steps):
            duel.do("damage", target="Giant", amount=1)
        return duel.sitting.id


def wounds(store, id):
    return GIANT["hp"] - store.open(id).game.to_dict()["units"]["Giant"]["hp"]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def in_child(code, *arguments):
    command = [sys.executable, "-c", f"import os, sys, warband\nfrom warband import Store, StoreError\n{code}"]
    return subprocess.run([*command, *map(str, arguments)], capture_output=True, text=True, check=True).stdout


def tampered(folder, *statements):
    with closing(sqlite3.connect(folder / FILE_NAME, isolation_level=None)) as sql:
        for statement in statements:
            sql.execute(statement)


@posix
def test_killed_fifty_times_it_reopens_with_every_step_that_it_had_shown(tmp_path):
    rng = random.Random(5)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", PLAYER, str(tmp_path)], **pipes) as parent:
        for number in range(50):
            print(number, file=parent.stdin, flush=True)
            player = int(parent.stdout.readline())
            shown = json.loads(parent.stdout.readline())
            time.sleep(rng.random() * 0.04)
            os.kill(player, signal.SIGKILL)
            while "ended " not in (line := parent.stdout.readline()):
                shown = json.loads(line)
            assert line[line.index("ended ") :] == f"ended {-signal.SIGKILL}\n"

            with Store(tmp_path) as store:
                campaign = Campaign.open(store, "Saga")
                for id, (revision, cursor, snapshot) in shown.items():
                    sitting = store.open(id)
                    # One more may be on disk that was not yet shown.
                    assert sitting.revision >= revision and abs(sitting.game.cursor - cursor) <= 1
                    assert sitting.revision > revision or sitting.game.snapshot == snapshot
                [fight] = campaign.fights
                marches = [
                    [entry.result.step["do"] for entry in one.game.entries].count("march") for one in (campaign, fight)
                ]
                assert marches[0] == marches[1] + 1, "a march is in both games, or in neither"
                dealt = [
                    roll["total"] for entry in fight.game.entries[: fight.game.cursor] for roll in entry.result.rolls
                ]
                holder = fight if campaign.away else campaign
                assert holder.to_dict()["units"]["Giant"]["hp"] == GIANT["hp"] - sum(dealt)


def fill_up(store):
    """SQLite then reports a full disk as soon as the file would have to grow."""
    store.database.rows("PRAGMA max_page_count = 1")


def test_a_full_disk_gives_a_message_and_keeps_the_save(tmp_path):
    id = saved_duel(tmp_path)
    with Store(tmp_path) as store:
        duel, done = SavedGame(store.open(id)), 3
        fill_up(store)
        with pytest.raises(StoreError, match="The disk is full, so that change was not made"):
            while done < 500:
                duel.do("damage", target="Giant", amount=1)
                done += 1
        assert wounds(store, id) == done == duel.game.cursor
        store.database.rows("PRAGMA max_page_count = 100000")
        duel.do("damage", target="Giant", amount=1)
    with Store(tmp_path) as store:
        assert wounds(store, id) == done + 1


@posix
def test_a_write_that_the_system_refuses_keeps_the_save(tmp_path):
    id = saved_duel(tmp_path)
    said = in_child(
        """
import resource
sitting = Store(sys.argv[1]).open(sys.argv[2])
resource.setrlimit(resource.RLIMIT_FSIZE, (60_000, 60_000))
try:
    for _ in range(1000):
        sitting.attempt("damage", {"target": "Giant", "amount": 1}, sitting.revision)
except StoreError as error:
    print(sitting.game.cursor, error)
""",
        tmp_path,
        id,
    )
    done, message = said.split(" ", 1)
    assert message.startswith("The disk is full")
    with Store(tmp_path) as store:
        assert wounds(store, id) == int(done) > 3


def test_a_march_that_cannot_be_saved_leaves_both_games_as_they_were(tmp_path):
    with Store(tmp_path) as store:
        campaign = Campaign.begin(store, "Saga", "d20", [{"name": "Spear", "hp": 5, "count": 200}])
        duel = SavedGame(store.create(warband.load(DUEL)))
        fill_up(store)
        for where in (duel, None):
            with pytest.raises(StoreError, match="full"):
                campaign.fight(where)
        assert (campaign.away, campaign.fights, campaign.game.entries) == ({}, [], [])
        assert duel.sitting.record.campaign is None and duel.sitting.revision == 0
        assert list(duel.to_dict()["units"]) == ["Giant", "Mira"] and len(store.battles()) == 1


def test_a_second_copy_is_turned_away_and_the_first_plays_on(tmp_path):
    id = saved_duel(tmp_path)
    with Store(tmp_path) as store:
        said = in_child("try: Store(sys.argv[1])\nexcept StoreError as error: print(error)", tmp_path)
        assert said.startswith(f"Another Warband is using {tmp_path / FILE_NAME}.")
        with pytest.raises(StoreError, match="Another Warband"):
            Store(tmp_path)
        SavedGame(store.open(id)).do("damage", target="Giant", amount=1)
    with Store(tmp_path) as store:
        assert wounds(store, id) == 4


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"These are my notes, and no database." * 40,
        lambda data: data[: len(data) // 2],
        lambda data: data[:8192] + b"\xff" * (len(data) - 8192),
        lambda data: bytes(100) + data[100:],
    ],
    ids=["text", "cut short", "overwritten", "no header"],
)
def test_a_damaged_file_is_left_as_it_is(tmp_path, spoil):
    saved_duel(tmp_path, 40)
    (tmp_path / FILE_NAME).write_bytes(spoil((tmp_path / FILE_NAME).read_bytes()))
    before = contents(tmp_path)
    with pytest.raises(StoreError, match=r"is damaged, or is no Warband save. It is left as it is"):
        Store(tmp_path)
    assert contents(tmp_path) == before


def test_another_programs_database_is_left_as_it_is(tmp_path):
    tampered(tmp_path, "CREATE TABLE recipes (name TEXT)")
    before = contents(tmp_path)
    with pytest.raises(StoreError, match="no Warband save"):
        Store(tmp_path)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    "harm",
    [
        "UPDATE games SET snapshot = '{{' WHERE id = '{id}'",
        "UPDATE games SET snapshot = '[]' WHERE id = '{id}'",
        "DELETE FROM steps WHERE game = '{id}' AND number = 1",
        "UPDATE steps SET entry = '7' WHERE game = '{id}'",
    ],
)
def test_one_damaged_battle_does_not_take_the_others_with_it(tmp_path, harm):
    spoilt, sound = saved_duel(tmp_path), saved_duel(tmp_path)
    tampered(tmp_path, harm.format(id=spoilt))
    with Store(tmp_path) as store:
        with pytest.raises(StoreError, match=r"'Duel' in .* is damaged, and is left as it is"):
            store.open(spoilt)
        assert wounds(store, sound) == 3 and len(store.battles()) == 2


@posix
@pytest.mark.parametrize("inside", ["", "not-made-yet"])
def test_a_read_only_folder_is_named_at_once(inside):
    # Not under tmp_path, which only its owner may enter.
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        saved_duel(folder)
        before = contents(folder)
        (folder / FILE_NAME).chmod(0o666)
        folder.chmod(0o555)
        code = """
if os.geteuid() == 0:  # no mode binds root
    os.setuid(65534)
try: Store(sys.argv[1])
except StoreError as error: print(error)
"""
        assert in_child(code, folder / inside).startswith(f"Warband cannot write to {folder / inside / FILE_NAME}.")
        assert contents(folder) == before


def test_a_newer_format_is_refused_untouched(tmp_path):
    saved_duel(tmp_path)
    newer = len(migrations.MIGRATIONS) + 1
    tampered(tmp_path, "CREATE TABLE weather (day)", f"PRAGMA user_version = {newer}")
    before = contents(tmp_path)
    with pytest.raises(StoreError, match=rf"saved by a newer Warband \(format {newer};.*upgrade"):
        Store(tmp_path)
    assert contents(tmp_path) == before


def test_a_long_battle_opens_and_undoes_without_running_a_rule(tmp_path, monkeypatch):
    game = warband.load(DUEL, seed=1)
    for _ in range(2000):
        game.do("damage", target="Giant", amount="1d6")
    with Store(tmp_path) as store:
        id = store.create(game).id
    monkeypatch.setattr("warband.game.game.perform", None)
    with Store(tmp_path) as store:
        again = store.open(id).game
    assert (again.to_dict(), again.log) == (game.to_dict(), game.log)
    while again.cursor:
        again.undo()
    assert again.to_dict() == warband.load(DUEL).to_dict()


def test_undo_redo_and_an_open_question_outlast_a_restart(tmp_path):
    id = saved_duel(tmp_path)
    with Store(tmp_path) as store:
        SavedGame(store.open(id)).undo()
    with Store(tmp_path) as store:
        sitting = store.open(id)
        assert wounds(store, id) == 2
        sitting.redo(sitting.revision)
        sitting.prefer(real_dice={"sides": ["*"]})
        assert sitting.attempt("damage", {"target": "Giant", "amount": "1d6"}, sitting.revision) is None
    with Store(tmp_path) as store:
        sitting = store.open(id)
        with pytest.raises(Refused, match="The game changed"):
            sitting.answer({"faces": [5]}, sitting.revision - 1)
        sitting.answer({"faces": [5]}, sitting.revision)
        assert wounds(store, id) == 8
