"""Exporting a campaign, and importing it elsewhere."""

import random
import sqlite3
import struct
from contextlib import closing
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

import warband
from warband import Campaign, InvalidFile, Store, StoreError
from warband.game.store import FILE_NAME

OLD_MAP, NEW_MAP, UNUSED = (b"\x89PNG\r\n\x1a\n" + bytes([n]) * 50 for n in range(3))


@pytest.fixture
def home(tmp_path):
    """A campaign with one fight behind it, and one under way that waits on a question."""
    with Store(tmp_path / "home") as store:
        store.put_picture(UNUSED)
        store.create(warband.load("gnolls"))
        campaign = Campaign.from_survivors(store, warband.load("bridge", seed=1), "Ωμέγα ward")
        fight = campaign.fight("bridge", ["Spears"])
        for picture in (OLD_MAP, NEW_MAP):
            fight.do("map", image=store.put_picture(picture))
        fight.do("start")
        fight.do("damage", target="Spears", amount=6)
        fight.do("auto")
        fight.undo()
        fight.sitting.prefer(real_dice={"sides": ["*"]})
        fight.sitting.attempt("damage", {"target": "Ogre", "amount": "1d6"}, fight.sitting.revision)
        campaign.export(tmp_path / "ward.warband")
        yield campaign


@pytest.fixture
def elsewhere(tmp_path):
    with Store(tmp_path / "elsewhere") as store:
        yield store


def everything(campaign):
    return [
        (one.game.entries, one.game.rulings, {**vars(one.sitting.record), "id": None, "campaign": None})
        for one in (campaign, *campaign.fights)
    ]


def test_nothing_is_lost_on_the_way(home, elsewhere, tmp_path):
    copy = Campaign.load(elsewhere, tmp_path / "ward.warband")
    assert everything(copy) == everything(home) and len(elsewhere.battles()) == 2
    assert {row[0] for row in elsewhere.database.rows("SELECT data FROM pictures")} == {OLD_MAP, NEW_MAP}
    fight = copy.away["Spears"]
    fight.sitting.answer({"faces": [3]}, fight.sitting.revision)
    copy.bring_home(fight)
    assert copy.to_dict()["units"]["Spears"]["hp"] == home.to_dict()["units"]["Spears"]["hp"] - 6


def test_importing_beside_the_original_makes_a_second_campaign(home, tmp_path):
    before = everything(home)
    copy = Campaign.load(home.store, tmp_path / "ward.warband")
    assert copy.name == "Ωμέγα ward (2)"
    copy.call_back(copy.away["Spears"])
    home.store.delete(copy.roster.id)
    assert everything(home) == before and len(home.store.battles()) == 3


def altered(path, statement, method=ZIP_DEFLATED):
    with ZipFile(path) as archive:
        inner = archive.extract(FILE_NAME, path.parent)
    with closing(sqlite3.connect(inner, isolation_level=None)) as sql:
        sql.execute(statement)
    with ZipFile(path, "w", method) as archive:
        archive.write(inner, FILE_NAME)


def holding(path, name, data):
    with ZipFile(path, "w") as archive:
        archive.writestr(name, data)


def stating_a_gigabyte(path):
    data = bytearray(path.read_bytes())
    struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + 24, 10**9)
    path.write_bytes(data)


def oversized(path):
    with path.open("r+b") as file:
        file.truncate(200_000_001)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.unlink(), "cannot be read"),
        (lambda path: path.write_text("system: d20"), "no campaign file"),
        (lambda path: path.write_bytes(path.read_bytes()[:-200]), "no campaign file, or it is damaged"),
        (lambda path: holding(path, "notes.txt", "hello"), "no campaign file"),
        (lambda path: holding(path, FILE_NAME, "hello" * 100), "is damaged, or is no Warband save"),
        (lambda path: holding(path, FILE_NAME, ""), "this holds 0"),
        (lambda path: altered(path, "SELECT 1", ZIP_BZIP2), "no campaign file"),
        (stating_a_gigabyte, "at most"),
        (oversized, "at most"),
        (lambda path: altered(path, "PRAGMA user_version = 999"), "newer Warband"),
        (lambda path: altered(path, "CREATE VIEW extra AS SELECT 1"), "no Warband save"),
        (lambda path: altered(path, "UPDATE games SET kind = 'roster'"), "this holds 3"),
        (lambda path: altered(path, "UPDATE games SET snapshot = '{}' WHERE kind = 'battle'"), "is damaged"),
        (lambda path: altered(path, "UPDATE games SET desk = '7'"), "is damaged"),
        (lambda path: altered(path, "UPDATE games SET seed = '[]'"), "is damaged"),
        (lambda path: altered(path, """UPDATE steps SET entry = json_set(entry, '$.log[0]', 5)"""), "is damaged"),
        (lambda path: altered(path, """UPDATE steps SET entry = json_set(entry, '$.change.1', 5)"""), "is damaged"),
        (lambda path: altered(path, "UPDATE pictures SET data = CAST('<svg>' AS BLOB)"), "is damaged"),
    ],
)
def test_a_bad_file_is_named_with_its_cause_and_adds_nothing(home, elsewhere, tmp_path, spoil, cause):
    path = tmp_path / "ward.warband"
    spoil(path)
    with pytest.raises(InvalidFile, match=cause) as caught:
        Campaign.load(elsewhere, path)
    assert str(path) in str(caught.value)
    assert elsewhere.battles() == elsewhere.campaigns() == elsewhere.database.rows("SELECT * FROM pictures") == []


def test_a_flipped_bit_is_refused_or_harmless(home, elsewhere, tmp_path):
    data, rng, path = (tmp_path / "ward.warband").read_bytes(), random.Random(1), tmp_path / "flipped"
    for place in [*range(50), *rng.sample(range(len(data)), 30), *range(len(data) - 85, len(data))]:
        path.write_bytes(data[:place] + bytes([data[place] ^ 1 << rng.randrange(8)]) + data[place + 1 :])
        try:
            copy = Campaign.load(elsewhere, path)
        except InvalidFile:
            continue
        assert everything(copy) == everything(home)
        elsewhere.delete(copy.roster.id)


def test_an_import_that_fills_the_disk_adds_nothing(home, elsewhere, tmp_path):
    elsewhere.database.rows("PRAGMA max_page_count = 10")
    with pytest.raises(StoreError, match="disk is full"):
        Campaign.load(elsewhere, tmp_path / "ward.warband")
    assert elsewhere.battles() == elsewhere.campaigns() == []


def test_an_export_to_a_missing_folder_says_so(home, tmp_path):
    with pytest.raises(InvalidFile, match="cannot be written"):
        home.export(tmp_path / "nowhere" / "ward.warband")
