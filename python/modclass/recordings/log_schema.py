"""What a record must hold to be read back. pydantic's core parses, checks and builds it in one pass."""

from dataclasses import dataclass

import numpy as np
from pydantic_core import CoreSchema, SchemaValidator
from pydantic_core import core_schema as schema

from ..signals import EARLIEST_UTC, Signal, utc

LARGEST = 1e15


@dataclass(frozen=True)
class Logged(Signal):
    """Fields that a survey has no use for are left at their defaults."""

    file: str | None = None


def real(least: float = -LARGEST) -> CoreSchema:
    return schema.float_schema(ge=least, le=LARGEST, allow_inf_nan=False)


def optional(kind: CoreSchema) -> CoreSchema:
    return schema.with_default_schema(schema.nullable_schema(kind), default=None)


def fields_of(are_cells: bool) -> dict[str, CoreSchema]:
    """In CSV, a list or a mapping is a cell of JSON."""
    count, text = schema.int_schema(ge=0, lt=1 << 63), schema.str_schema()
    measurement = [schema.int_schema(strict=True), schema.float_schema(strict=True, allow_inf_nan=False), text]
    names: CoreSchema = schema.list_schema(text)
    details: CoreSchema = schema.dict_schema(text, schema.union_schema(list(measurement), mode="left_to_right"))
    return {
        **dict.fromkeys(("id", "sample_start", "sample_count"), count),
        **dict.fromkeys(("family", "system", "system_evidence", "file"), optional(text)),
        **dict.fromkeys(("offset_hz", "center_hz", "power_dbfs", "snr_db"), optional(real())),
        **dict.fromkeys(("bandwidth_hz", "symbol_rate_hz", "recorded_s", "scanned_s"), optional(real(0))),
        "label": text,
        "confidence": real(0),
        "final": schema.bool_schema(),
        "time": optional(schema.datetime_schema(tz_constraint="aware", ge=utc(EARLIEST_UTC))),
        "sample_rate": optional(real(1e-3)),
        "emitter": optional(count),
        "likely_systems": schema.with_default_schema(
            schema.json_schema(names) if are_cells else names, default_factory=list
        ),
        "details": schema.with_default_schema(
            schema.json_schema(details) if are_cells else details, default_factory=dict
        ),
        "probabilities": schema.with_default_schema(
            schema.none_schema(), default_factory=np.zeros(0, np.float32).view, on_error="default"
        ),
    }


def validator(are_cells: bool) -> SchemaValidator:
    fields = fields_of(are_cells)
    arguments = schema.dataclass_args_schema("Logged", [schema.dataclass_field(*each) for each in fields.items()])
    return SchemaValidator(schema.dataclass_schema(Logged, arguments, list(fields)))


READ_FIELDS = frozenset(fields_of(are_cells=False))
FROM_VALUES, FROM_CELLS = validator(are_cells=False), validator(are_cells=True)
