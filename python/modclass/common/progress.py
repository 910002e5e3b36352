"""How long jobs tell of their progress."""

from collections.abc import Callable

Report = Callable[[str, int, int], None]
"""Told a stage, and how many of how many steps are done."""
