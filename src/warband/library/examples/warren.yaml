# A cleric's green recruits meet goblins and their ogre, with no map. The player rolls to defend.
name: The goblin warren
system: basic
settings:
  defence: player
  wage: 5
units:
  - {from: Cleric, name: Oswin, side: party, pc: true, coin: 150}
  - {from: Thief, name: Wren, side: party, pc: true}
  - {name: Lads, side: party, squad: 5, leader: Oswin, kit: light, armor: 2, shield: true, weapon: light,
     names: [Hob, Col, Ada, Piers, Maud]}
  - {from: Goblin, name: Goblin, side: warren, count: 6}
  - {from: Ogre, name: Ogre, side: warren, arrives: 2}
