"""What every game is made of. It knows seats, offers and events, and nothing of turns or characters."""
