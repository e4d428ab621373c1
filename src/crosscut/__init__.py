"""Crosscut: a rules-aware table for story games. Only what `__all__` names is public."""

__all__ = ["__version__"]

__version__ = "0.1.0"
