"""Dice: where faces come from, how they are written, and how likely they are."""
