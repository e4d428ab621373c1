"""Earth Resists, from design notes on the Luck Roll blog."""
