"""Campaigns that earlier versions saved. Each must open whole for good: add a migration, and never remake them."""

import json
from zipfile import ZipFile

import pytest
from game.make_fixtures import FOLDER, PICTURE, contents

from warband import Campaign, Store
from warband.game.migrations import MIGRATIONS
from warband.rules import SYSTEMS

FIXTURES = sorted(FOLDER.glob("*.warband"))


def as_much_as(then, now):
    """A later version may know more facts of a unit."""
    if not (isinstance(then, dict) and isinstance(now, dict)):
        return now
    return {key: as_much_as(then.get(key), now[key]) for key in now if key in then or "kind" not in then}


@pytest.mark.parametrize("system", SYSTEMS)
def test_todays_format_has_a_fixture(system):
    assert FOLDER / f"{system}-format-{len(MIGRATIONS)}.warband" in FIXTURES, "run tests/game/make_fixtures.py"


@pytest.mark.parametrize("as_a_save", [False, True], ids=["imported", "as a data folder"])
@pytest.mark.parametrize("path", FIXTURES, ids=lambda path: path.stem)
def test_it_opens_whole_and_plays_on(path, as_a_save, tmp_path):
    if as_a_save:
        with ZipFile(path) as archive:
            archive.extractall(tmp_path)
    with Store(tmp_path) as store:
        campaign = Campaign.open(store, store.campaigns()[0]["name"]) if as_a_save else Campaign.load(store, path)
        then = json.loads(path.with_suffix(".json").read_text("utf-8"))
        assert as_much_as(then, contents(campaign)) == then

        fight = campaign.away["Løvhær"]
        assert store.picture(fight.game.battle.setup["picture"]["image"])[0] == PICTURE
        wyrm = fight.to_dict()["units"]["Wyrm"]["hp"]
        fight.sitting.answer({"faces": [3, 4]}, fight.sitting.revision)
        assert fight.to_dict()["units"]["Wyrm"]["hp"] == wyrm - 7
        fight.do("auto")
        campaign.bring_home(fight)
        assert campaign.to_dict()["units"]["Løvhær"]["hp"] == fight.to_dict()["units"]["Løvhær"]["hp"]
