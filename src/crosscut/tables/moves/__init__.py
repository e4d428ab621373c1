"""The moves of kind `table`. Each module holds a feature's events, its `offers`, and its `MOVES`."""
