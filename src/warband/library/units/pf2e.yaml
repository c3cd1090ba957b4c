# Use one with `from: City Guard Squadron`, and give a troop its leader with `leader: NAME`.
- name: City Guard Squadron
  troop: true
  level: 5
  perception: 12
  ac: 22
  saves: {fort: 14, ref: 9, will: 11}
  hp: 75
  weaknesses: {area: 5, splash: 5}
  speed: 25
  ignores: [crowd, narrow]
  abilities:
    - {name: Melee, shape: emanation, size: 10, enemies_only: true, once_per_round: true, save: ref, dc: 19,
       damage: {1: 1d10, 2: 1d10+7, 3: 1d10+10}}
    - {name: Volley, shape: burst, size: 10, small_size: 5, range: 120, save: ref, dc: 19, type: piercing,
       damage: {2: 2d8}}
- name: Village Levy
  troop: true
  level: 2
  perception: 6
  ac: 17
  saves: {fort: 9, ref: 6, will: 5}
  hp: 36
  weaknesses: {area: 2, splash: 2}
  abilities:
    - {name: Pitchforks, shape: emanation, size: 5, enemies_only: true, once_per_round: true, save: ref, dc: 15,
       type: piercing, damage: {1: 1d4, 2: 1d6+3, 3: 1d8+5}}
    - {name: Slings, shape: burst, size: 10, small_size: 5, range: 50, save: ref, dc: 15, type: bludgeoning,
       damage: {2: 1d6+1}}
- name: Fen Reavers
  troop: true
  level: 4
  perception: 10
  ac: 20
  saves: {fort: 13, ref: 11, will: 8}
  hp: 66
  weaknesses: {area: 4, splash: 4}
  speed: 30
  ignores: [difficult]
  abilities:
    - {name: Axes, shape: emanation, size: 5, enemies_only: true, once_per_round: true, save: ref, dc: 18,
       type: slashing, damage: {1: 1d8, 2: 1d8+7, 3: 2d8+7}}
    - {name: Javelins, shape: burst, size: 10, small_size: 5, range: 30, save: ref, dc: 18, type: piercing,
       damage: {2: 2d6}}
- name: Barrow Host
  troop: true
  level: 6
  perception: 11
  ac: 22
  saves: {fort: 14, ref: 12, will: 11}
  hp: 84
  fearless: true
  immunities: [poison, bleed, mental, paralyzed, unconscious]
  weaknesses: {area: 5, splash: 5}
  resistances: {piercing: 3, cold: 5}
  speed: 20
  abilities:
    - {name: Rusted Blades, shape: emanation, size: 5, enemies_only: true, once_per_round: true, save: ref, dc: 21,
       type: slashing, damage: {1: 1d8+1, 2: 2d8+6, 3: 2d8+10}}
    - {name: Grave Chill, shape: cone, size: 15, once_per_round: true, save: fort, dc: 21, type: cold, damage: {2: 3d6}}
- name: Watch Captain
  level: 5
  perception: 12
  ac: 22
  saves: {fort: 12, ref: 10, will: 11}
  hp: 72
  attacks:
    - {name: longsword, bonus: 14, damage: 2d8+4, type: slashing}
    - {name: shortbow, bonus: 11, damage: 2d6, type: piercing, range: 60, deadly: d10}
- name: Reaver Chief
  level: 5
  perception: 11
  ac: 21
  saves: {fort: 14, ref: 11, will: 9}
  hp: 80
  speed: 30
  attacks:
    - {name: war pick, bonus: 14, damage: 2d6+5, type: piercing, fatal: d10}
    - {name: hatchet, bonus: 14, damage: 1d6+5, type: slashing, agile: true}
- name: Cutthroat
  level: 2
  perception: 7
  ac: 18
  saves: {fort: 6, ref: 10, will: 6}
  hp: 28
  attacks: [{name: shortsword, bonus: 10, damage: 1d6+4, type: piercing, agile: true}]
- name: War Hound
  level: 2
  perception: 8
  ac: 17
  saves: {fort: 9, ref: 9, will: 6}
  hp: 30
  speed: 35
  attacks: [{name: jaws, bonus: 10, damage: 1d8+3, type: piercing}]
- name: Charger
  level: 2
  size: large
  perception: 6
  ac: 17
  saves: {fort: 10, ref: 8, will: 6}
  hp: 36
  speed: 40
  attacks: [{name: hoof, bonus: 9, damage: 1d6+4, type: bludgeoning}]
