# Use one with `from: Goblin`, and make a squad of it with `squad: 5`. Those with a kit are squads already.
- {name: Rabble, squad: 4}
- {name: Light Footmen, squad: 4, level: 1, kit: light, armor: 2, shield: true, weapon: light}
- {name: Spearmen, squad: 4, level: 1, kit: light, armor: 2, weapon: spear}
- {name: Heavy Footmen, squad: 4, level: 1, kit: heavy, armor: 4, shield: true, weapon: heavy}
- {name: Archers, squad: 4, level: 1, kit: archers, armor: 2, weapon: bow, quivers: 2}
- {name: Crossbowmen, squad: 4, level: 1, kit: archers, armor: 2, weapon: crossbow, quivers: 1}
- name: Fighter
  level: 3
  hp: 17
  ac: 17
  speed: 20
  scores: {cha: 13}
  attacks: [{name: sword, bonus: 1, damage: 1d8+1}]
- name: Cleric
  level: 3
  hp: 12
  ac: 16
  speed: 20
  scores: {cha: 16}
  saves: {death: 11, wands: 12, paralysis: 14, breath: 16, spells: 15}
  attacks: [{name: mace, damage: 1d6}]
- name: Thief
  level: 3
  hp: 9
  ac: 14
  speed: 40
  saves: {death: 13, wands: 14, paralysis: 13, breath: 16, spells: 15}
  attacks: [{name: bow, bonus: 1, damage: 1d6, range: 50}, {name: short sword, bonus: 0, damage: 1d6}]
- {name: Kobold, level: 0, hp: 2, ac: 12, speed: 20, morale: 6, attacks: [{name: club, damage: 1d4}]}
- {name: Goblin, level: 0, hp: 3, ac: 13, speed: 20, morale: 7, attacks: [{name: spear, damage: 1d6}]}
- {name: Orc, hp: 4, ac: 13, speed: 40, morale: 6, attacks: [{name: axe, damage: 1d6}]}
- {name: Hobgoblin, hp: 5, ac: 13, to_hit: 1, morale: 8, attacks: [{name: sword, damage: 1d8}]}
- {name: Gnoll, level: 2, hp: 9, ac: 14, to_hit: 1, morale: 8, attacks: [{name: flail, damage: 2d4}]}
- {name: Bugbear, level: 3, hp: 14, ac: 14, to_hit: 3, morale: 9, attacks: [{name: flail, damage: 2d4}]}
- name: Bandit
  hp: 4
  ac: 13
  speed: 40
  morale: 8
  attacks: [{name: short sword, damage: 1d6}, {name: bow, damage: 1d6, range: 50}]
- {name: Wolf, level: 2, hp: 11, ac: 12, speed: 60, to_hit: 2, morale: 6, attacks: [{name: bite, damage: 1d6}]}
- {name: Skeleton, hp: 4, ac: 12, speed: 20, fearless: true, attacks: [{name: rusty sword, damage: 1d6}]}
- {name: Zombie, level: 2, hp: 9, ac: 11, speed: 20, to_hit: 1, fearless: true, attacks: [{name: fists, damage: 1d8}]}
- name: Ghoul
  level: 2
  hp: 9
  ac: 13
  to_hit: 1
  morale: 9
  attacks: [{name: claw, damage: 1d3}, {name: bite, damage: 1d3}]
  full_attack: [{name: claw, damage: 1d3, count: 2}, {name: bite, damage: 1d3}]
  notes: [{name: Paralysis, text: "Anyone it hits saves against paralysis, or cannot move for 2d4 turns."}]
- {name: Ogre, level: 4, hp: 19, ac: 14, size: large, to_hit: 4, morale: 10, attacks: [{name: club, damage: 1d10}]}
