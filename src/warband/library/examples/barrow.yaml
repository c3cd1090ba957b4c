# Two adventurers bring their spears and bows into a barrow full of the dead.
name: The barrow door
system: basic
settings:
  wage: 5
  prices: {light-armor: 10, heavy-armor: 15, small-shield: 5, large-shield: 10, light: 7, heavy: 10, two-handed: 15,
           spear: 3, bow: 25, crossbow: 30, knife: 3, quiver: 3}
map:
  terrain: |
    ........##############
    ..~.....##...........#
    .~~.....##..#.....#..#
    ........##...........#
    .....................#
    .....................#
    ........##...........#
    ........##..#.....#..#
    ...~~...##.......~~..#
    ........##############
units:
  - {from: Cleric, name: Oswin, side: party, pc: true, coin: 200, at: [5, 3]}
  - {from: Fighter, name: Brenna, side: party, pc: true, coin: 120, at: [5, 6]}
  - {name: Spears, side: party, squad: 6, leader: Oswin, level: 1, kit: heavy, armor: 4, shield: true, weapon: spear,
     at: [6, 4]}
  - {from: Archers, name: Bows, side: party, squad: 5, leader: Brenna, at: [2, 4]}
  - {from: Skeleton, name: Skeleton, side: barrow, count: 16, at: [13, 3]}
  - {from: Ghoul, name: Ghoul, side: barrow, count: 9, at: [18, 3]}
