import pytest
from pf2e_cast import LED, PIKES, REEVE, TROLL, at, field, fight, picture, template


def with_area(unit, shape, size):
    return unit | {"abilities": [{"name": "It", "shape": shape, "size": size, "range": 100, "damage": {1: "1"}}]}


def covered(unit, shape, size, origin=None):
    game = fight(with_area(unit, shape, size), map=field(30, 30))
    return template(game, unit["name"], "It", origin)[0]


@pytest.mark.parametrize(("size", "squares"), [(5, 4), (10, 12), (15, 24), (20, 44), (30, 96)])
def test_bursts(size, squares):
    assert len(covered(at(TROLL, 0, 0), "burst", size, [12, 12])) == squares


@pytest.mark.parametrize(
    ("unit", "squares"), [(TROLL, [8, 20, 36]), (TROLL | {"size": "large"}, [12, 28, 48]), (PIKES, [20, 44, 72])]
)
def test_emanations(unit, squares):
    assert [len(covered(at(unit, 10, 10), "emanation", size)) for size in (5, 10, 15)] == squares


@pytest.mark.parametrize(("size", "origin", "squares"), [(15, [20, 10], 8), (15, [20, 20], 6), (30, [20, 20], 24)])
def test_cones(size, origin, squares):
    assert len(covered(at(TROLL, 10, 10), "cone", size, origin)) == squares


def test_lines():
    assert covered(at(TROLL, 10, 10), "line", 15, [2, 10]) == [[7, 10], [8, 10], [9, 10]]
    assert covered(at(TROLL, 10, 10), "line", 30, [11, 11]) == [[11, 11], [12, 12], [13, 13], [14, 14]]


def test_a_ten_foot_reach_covers_24():
    giant = at(REEVE, 2, 2, attacks=[{"damage": "1", "reach": 10}])
    crowd = [at(TROLL, x, y, name=f"{x}-{y}") for x in range(6) for y in range(6) if (x, y) != (2, 2)]
    strike = fight(giant, *crowd, map=field(), turn="Reeve").offers("Reeve")[0]
    assert list(strike.targets.values()).count("") == 24


def test_a_wall_stops_a_burst():
    ground = picture("....#...", "....#...", "....#...", "....#...")
    game = fight(at(with_area(REEVE, "burst", 15), 0, 0), at(TROLL, 5, 1), at(TROLL, 3, 3, name="Near"), map=ground)
    squares, caught = template(game, "Reeve", "It", [4, 2])
    assert (max(x for x, _ in squares), caught) == (3, ["Near"])


def test_k1_a_leaders_emanation_spreads_from_the_square_that_they_pick():
    game = fight(
        with_area(REEVE, "emanation", 5), at(LED, 2, 2), at(TROLL, 1, 2), at(TROLL, 6, 5, name="Ogre"), map=field()
    )
    squares, caught = template(game, "Reeve", "It", [2, 2])
    assert (len(squares), caught) == (8, ["Troll"])
    assert template(game, "Reeve", "It", [5, 5])[1] == ["Ogre"]
