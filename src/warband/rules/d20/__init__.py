"""System `d20`: the 3.5 base game, squads and command, and the miniatures rules."""
