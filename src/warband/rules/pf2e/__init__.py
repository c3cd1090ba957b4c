"""Pathfinder 2e: troops, and the leaders who share their space."""
