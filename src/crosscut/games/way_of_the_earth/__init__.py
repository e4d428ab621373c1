"""The Way of the Earth: scenes, breaks, calls and distance, kept for the GM."""
