"""Any small game, whose pack is its rules. `docs/homebrew.md` is the reference."""
