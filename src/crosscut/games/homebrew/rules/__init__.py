"""Play: the moves that any file's game is made of, with their events and lines."""
