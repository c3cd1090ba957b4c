# Use one with `from: Spearman`, and make a squad of it with `squad: 12`.
- name: Militiaman
  hp: 4
  ac: 11
  attacks: [{name: longspear, bonus: 0, damage: 1d8, reach: 10, critical: x3}]
- name: Spearman
  hp: 6
  ac: 15
  bab: 1
  shield: true
  speed: 20
  saves: {fort: 3}
  attacks: [{name: shortspear, bonus: 2, damage: 1d6+1}]
- name: Archer
  hp: 5
  ac: 13
  bab: 1
  initiative: 1
  saves: {fort: 2, ref: 1}
  attacks: [{name: longbow, bonus: 2, damage: 1d8, range: 100, critical: x3}, {name: dagger, bonus: 1, damage: 1d4}]
- name: Watchman
  hp: 6
  ac: 14
  bab: 1
  saves: {fort: 3}
  skills: {listen: 2, spot: 2}
  attacks: [{name: halberd, bonus: 2, damage: 1d10+1, critical: x3}]
- name: Lancer
  hp: 13
  ac: 17
  level: 2
  bab: 2
  size: large
  speed: 50
  mounted: true
  shield: true
  saves: {fort: 4, ref: 1}
  attacks: [{name: lance, bonus: 4, damage: 1d8+2, reach: 10, critical: x3}]
- name: Sergeant
  hp: 22
  ac: 17
  level: 3
  bab: 3
  class: fighter
  alignment: lawful neutral
  scores: {cha: 14}
  feats: [command]
  saves: {fort: 4, ref: 1, will: 2}
  attacks: [{name: longsword, bonus: 6, damage: 1d8+2, critical: 19-20/x2}]
- name: Bandit
  hp: 5
  ac: 13
  bab: 1
  initiative: 1
  saves: {fort: 2, ref: 1, will: -1}
  attacks: [{name: handaxe, bonus: 2, damage: 1d6+1}, {name: sling, bonus: 2, damage: 1d4+1, range: 50}]
- name: Goblin
  hp: 5
  ac: 15
  bab: 1
  size: small
  shield: true
  initiative: 1
  saves: {fort: 3, ref: 1, will: -1}
  attacks: [{name: morningstar, bonus: 2, damage: 1d6}, {name: javelin, bonus: 3, damage: 1d4, range: 30}]
- name: Orc
  hp: 5
  ac: 13
  bab: 1
  saves: {fort: 3, will: -2}
  attacks: [{name: falchion, bonus: 4, damage: 2d4+4, critical: 18-20/x2}]
- name: Gnoll
  hp: 11
  ac: 15
  level: 2
  bab: 1
  shield: true
  saves: {fort: 4}
  attacks: [{name: battleaxe, bonus: 3, damage: 1d8+2, critical: x3}]
- name: Skeleton
  hp: 6
  ac: 15
  type: undead
  dr: 5
  initiative: 5
  tactics: headlong
  immunities: [cold]
  saves: {ref: 1, will: 2}
  attacks: [{name: scimitar, bonus: 1, damage: 1d6+1, critical: 18-20/x2}]
  notes: [{name: Brittle, text: Bludgeoning weapons pass its damage reduction.}]
- name: Ogre
  hp: 29
  ac: 16
  level: 4
  bab: 3
  size: large
  initiative: -1
  saves: {fort: 6, will: 1}
  attacks: [{name: greatclub, bonus: 8, damage: 2d8+7, reach: 10}]
