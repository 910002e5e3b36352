"""Signals in, one row for each emitter out: what is on the air, how often and for how long."""

from .accumulator import Survey
from .rows import ROW_FIELDS, Row

__all__ = ["ROW_FIELDS", "Row", "Survey"]
