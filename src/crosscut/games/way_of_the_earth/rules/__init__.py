"""One file for each rule: its offers, its decisions, its events, their lines and their undo."""
