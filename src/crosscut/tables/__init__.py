"""What every table does, whatever the game: seats, talk, safety, undo, bots and the record."""
