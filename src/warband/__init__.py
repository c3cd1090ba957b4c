"""Warband."""
