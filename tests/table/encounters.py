"""Made-up fights for the table's tests. A table seeds its own dice, so their numbers leave little to chance."""

WEIR = """
name: The weir
system: d20
map:
  terrain: |
    .........~~.........
    .........~~.....##..
    ....................
    ....................
    ....................
    ....................
    ....................
    ......#..~~.........
    ......#..~~.........
    .........~~.........
units:
  - {name: Reeve, side: mill, pc: true, at: [2, 4], level: 5, hp: 40, ac: 17, bab: 5, scores: {cha: 14},
     feats: [command], attacks: [{name: flail, bonus: 7, damage: 1d8+3}]}
  - {name: Levy, side: mill, squad: 15, leader: Reeve, at: [4, 3], hp: 4, ac: 12,
     attacks: [{name: bill, bonus: 3, damage: 1d2+6, reach: 10}]}
  - {name: Slingers, side: mill, squad: 10, leader: Reeve, at: [1, 0], hp: 4, ac: 11,
     attacks: [{name: sling, bonus: 1, damage: 1d4, range: 50}]}
  - {name: Reavers, side: river, squad: 14, at: [13, 3], hp: 6, ac: 13, saves: {will: 30},
     attacks: [{name: axe, bonus: 2, damage: 1d6}]}
  - {name: Troll, side: river, size: large, at: [17, 7], hp: 60, ac: 15,
     attacks: [{name: claw, bonus: 8, damage: 1d6+4, reach: 10}]}
"""

BARROW = """
name: The charnel steps
system: basic
units:
  - {name: Abbess, side: party, pc: true, level: 4, hp: 17, ac: 15, scores: {cha: 17},
     attacks: [{name: staff, bonus: 2, damage: 1d4}]}
  - {name: Scout, side: party, pc: true, level: 2, hp: 7, ac: 12, attacks: [{name: knife, bonus: 0, damage: 1d4}]}
  - {name: Spears, side: party, squad: 6, leader: Abbess, level: 1, kit: heavy, armor: 3, shield: true, weapon: spear}
  - {name: Wight, side: barrow, count: 2, level: 3, hp: 13, ac: 14, attacks: [{name: claw, bonus: 2, damage: 1d6}]}
"""

QUAY = """
name: Trouble on the quay
system: pf2e
map: {size: [24, 12]}
units:
  - {name: Provost, side: watch, pc: true, level: 5, hp: 70, ac: 22, perception: 10,
     saves: {fort: 11, ref: 9, will: 11}, attacks: [{name: sabre, bonus: 13, damage: 2d6+4, type: slashing}]}
  - {from: City Guard Squadron, name: Watch, side: watch, leader: Provost, at: [1, 4]}
  - name: Dockers
    side: strike
    troop: true
    at: [17, 3]
    level: 4
    hp: 300
    ac: 19
    saves: {fort: 11, ref: -20, will: 40}
    weaknesses: {area: 4}
    abilities:
      - {name: Boathooks, save: ref, dc: 17, shape: emanation, size: 5, once_per_round: true, enemies_only: true,
         type: piercing, damage: {1: 1d6, 2: 1d6+6, 3: 2d6+6}}
"""


def in_order(gm, *names):
    """Starts the fight with these units first, in this order."""
    for place, name in enumerate(names):
        gm.do("set", unit=name, initiative_roll=90 - place)
    gm.do("start")
