# Five heroes meet four gnolls, with no map and all four miniatures modules.
name: Four gnolls
system: d20
rules: [seat-initiative, phases, morale-saves, command-effects]
seats: [Paladin, Ranger, Cleric, Rogue, Wizard]
units:
  - {name: Paladin, side: party, pc: true, level: 2, class: paladin, alignment: lawful good, scores: {cha: 15},
     hp: 18, ac: 18, attacks: [{name: longsword, bonus: 5, damage: 1d8+2, critical: 19-20/x2}]}
  - {name: Ranger, side: party, pc: true, level: 2, initiative: 3, hp: 14, ac: 16,
     attacks: [{name: longbow, bonus: 5, damage: 1d8, range: 100, critical: x3}, {name: handaxe, bonus: 3, damage: 1d6+1}]}
  - {name: Cleric, side: party, pc: true, level: 2, hp: 15, ac: 17, attacks: [{name: mace, bonus: 2, damage: 1d8+1}]}
  - {name: Rogue, side: party, pc: true, level: 2, class: rogue, initiative: 3, hp: 11, ac: 15,
     attacks: [{name: rapier, bonus: 4, damage: 1d6+1, critical: 18-20/x2}]}
  - {name: Wizard, side: party, pc: true, level: 2, class: wizard, initiative: 1, hp: 8, ac: 12,
     attacks: [{name: crossbow, bonus: 2, damage: 1d8, range: 80, critical: 19-20/x2}]}
  - {from: Gnoll, name: Gnoll, side: pack, count: 4, hp: 18, level: 3}
