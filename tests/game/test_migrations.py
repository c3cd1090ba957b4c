"""Saves and exports from an earlier version keep opening."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from warband import Campaign, Refused, Store, StoreError
from warband.game import migrations
from warband.game.store import FILE_NAME

BAND = [{"name": "Ana", "hp": 9}, {"name": "Bo", "hp": 9}]
PAGE = Path(__file__).parents[2] / "docs" / "saves.md"


@pytest.fixture
def upgrade():
    """Adds a migration, as a later version would."""
    today = list(migrations.MIGRATIONS)
    yield migrations.MIGRATIONS.append
    migrations.MIGRATIONS[:] = today


@pytest.fixture
def old(tmp_path):
    """A data folder in which Ana is away in a fight, and `saga.warband` is an export."""
    with Store(tmp_path) as store:
        campaign = Campaign.begin(store, "Saga", "d20", BAND)
        campaign.do("damage", target="Bo", amount=1)
        campaign.fight(units=["Ana"]).do("damage", target="Ana", amount=4)
        campaign.export(tmp_path / "saga.warband")
    return tmp_path


def on_file(folder, *statements):
    with closing(sqlite3.connect(folder / FILE_NAME, isolation_level=None)) as sql:
        return [sql.execute(statement).fetchall() for statement in statements]


def hp(game):
    return [unit["hp"] for unit in game.to_dict()["units"].values()]


def test_the_manuals_migration_upgrades_a_save_and_an_export(old, upgrade):
    on_file(
        old,
        """UPDATE games SET snapshot = replace(snapshot, '"max_hp"', '"full_hp"')""",
        """UPDATE steps SET entry = replace(entry, '"max_hp"', '"full_hp"')""",
    )
    example = {}
    exec(re.search(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.S)[1], example)
    upgrade(example["rename_full_hp"])
    upgrade(lambda sql: sql.execute("CREATE TABLE weather (day)"))
    with Store(old) as store:
        for campaign in (Campaign.open(store, "Saga"), Campaign.load(store, old / "saga.warband")):
            assert campaign.game.snapshot["units"][0]["max_hp"] == 9
            campaign.bring_home(campaign.fights[0])
            assert hp(campaign) == [5, 8]
    assert on_file(old, "PRAGMA user_version", "SELECT * FROM weather") == [[(len(migrations.MIGRATIONS),)], []]
    Store(old).close()


def test_a_migration_that_fails_leaves_the_file_as_it_was(old, upgrade):
    def halfway(sql):
        sql.execute("CREATE TABLE IF NOT EXISTS weather (day)")
        sql.execute("DELETE FROM steps")
        sql.execute("SELECT missing FROM games")

    before = (old / FILE_NAME).read_bytes()
    upgrade(halfway)
    with pytest.raises(StoreError, match="no such column"):
        Store(old)
    assert (old / FILE_NAME).read_bytes() == before


def test_a_field_that_the_save_lacks_needs_no_migration(old):
    # As though `hunters`, `patience` and `timed` were new, and `gone` no longer known.
    lacking = "'$.units[0].hunters', '$.units[0].patience', '$.units[1].patience', '$.state.timed'"
    on_file(old, f"UPDATE games SET snapshot = json_set(json_remove(snapshot, {lacking}), '$.units[0].gone', 1)")
    with Store(old) as store:
        campaign = Campaign.open(store, "Saga")
        assert "patience" not in campaign.game.snapshot["units"][0]
        campaign.fights[0].undo()
        campaign.undo()
        campaign.redo()
        campaign.fights[0].redo()
        campaign.do("heal", target="Bo", amount=1)  # gaining the field is no change to Ana, who is away
        with pytest.raises(Refused, match="Ana is away"):
            campaign.do("damage", target="Ana", amount=1)
        campaign.bring_home(campaign.fights[0])
        assert hp(campaign) == [5, 9]
        campaign.undo()
        campaign.undo()
        assert hp(campaign) == [9, 8]
