"""Far Apart, by Jonas Karlsson."""
