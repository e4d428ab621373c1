"""Conspiracy, after an essay on the Luck Roll blog."""
