"""A small game's move."""

from crosscut.engine import moves


class Move(moves.Move):
    # So that it may share a name with one of the table's, such as "roll".
    scope = "game."
