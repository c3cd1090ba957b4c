"""A saved battle with players at it."""

import json
from dataclasses import dataclass

import pytest

import warband
from warband.game.sitting import Sitting
from warband.game.view import player_view

ANN, BEN = "a" * 32, "b" * 32


def sit(store, *units, system="d20", **top):
    return store.create(warband.load({"system": system, "units": list(units), **top}, seed=3))


def gm(sitting, step, **keys):
    return sitting.attempt(step, keys, sitting.revision)


@dataclass
class Player:
    sitting: Sitting
    token: str = ANN

    @property
    def view(self):
        return player_view(self.sitting, self.token)

    @property
    def text(self):
        return json.dumps(self.view)

    @property
    def log(self):
        return [line["text"] for line in self.view["log"]]

    def unit(self, name):
        return next(unit for unit in self.view["units"] if unit["name"] == name)

    def take(self, unit):
        self.sitting.claim(self.token, unit)
        return self

    def do(self, step, **keys):
        return self.sitting.attempt(step, keys, self.view["revision"], self.token)

    def answer(self, answer):
        return self.sitting.answer(answer, self.view["revision"], self.token)

    def refused(self, step, **keys):
        before = self.sitting.revision
        with pytest.raises(warband.Refused) as caught:
            self.do(step, **keys)
        assert self.sitting.revision == before
        return str(caught.value)
