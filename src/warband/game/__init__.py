"""A game in progress: doing, undoing and saving steps, and what the GM and the players may see."""
