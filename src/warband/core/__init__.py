"""What every system stands on: dice, the grid, units, turn order and the rule context."""
