"""Telling people, wherever they are, that a table wants them."""
