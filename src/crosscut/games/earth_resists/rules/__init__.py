"""The rules, one to a file, each with its offers, its decisions, its events and their lines."""
