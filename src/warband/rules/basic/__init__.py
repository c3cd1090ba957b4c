"""B/X, with a player's retainers as one squad."""
