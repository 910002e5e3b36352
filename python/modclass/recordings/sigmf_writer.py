"""Writing SigMF: signals as annotations, and samples with their metadata."""

import json
import shutil
from collections.abc import Iterable
from pathlib import Path

from ..common.files import replacing
from ..errors import RecordingError
from ..signals import Signal, Tuning, iso_time, utc
from .recording import Recording
from .sigmf_metadata import Fields, origin_of, pair_of, read_metadata, samples_of, whole_number

SIGMF_VERSION = "1.2.0"
GENERATOR = "gr-modclass"
EXTENSION = {"name": "modclass", "version": "1.0.0", "optional": True}
IN_CORE_FIELDS = (
    "label",
    "final",
    "sample_start",
    "sample_count",
    "offset_hz",
    "bandwidth_hz",
    "center_hz",
    "sample_rate",
)


def box(label: str, start: int, count: int, middle: float, width: float) -> Fields:
    return {
        "core:sample_start": start,
        "core:sample_count": count,
        "core:freq_lower_edge": middle - width / 2,
        "core:freq_upper_edge": middle + width / 2,
        "core:label": label,
    }


def annotation(signal: Signal, origin: int = 0) -> Fields:
    middle = signal.offset_hz if signal.center_hz is None else signal.center_hz
    fields = box(signal.label, origin + signal.sample_start, signal.sample_count, middle or 0, signal.bandwidth_hz or 0)
    ours = {
        f"modclass:{key}": value
        for key, value in signal.record().items()
        if key not in IN_CORE_FIELDS and value is not None
    }
    return fields | {"core:generator": GENERATOR} | ours


def capture(tuning: Tuning) -> Fields:
    time = utc(tuning.seconds)
    fields = {
        "core:sample_start": tuning.anchor,
        "core:frequency": tuning.center_hz,
        "core:datetime": time and iso_time(time),
    }
    return {key: value for key, value in fields.items() if value is not None}


def new_metadata(tunings: list[Tuning], datatype: str = "cf32_le", annotations: Iterable[Fields] = ()) -> Fields:
    fields: Fields = {"core:datatype": datatype, "core:version": SIGMF_VERSION, "core:recorder": GENERATOR}
    if tunings and tunings[0].sample_rate:
        fields["core:sample_rate"] = tunings[0].sample_rate
    return {"global": fields, "captures": [capture(tuning) for tuning in tunings], "annotations": list(annotations)}


def write_metadata(path: Path, metadata: Fields) -> None:
    fields = dict(metadata["global"])
    if EXTENSION not in (extensions := list(fields.get("core:extensions") or [])):
        fields["core:extensions"] = [*extensions, EXTENSION]
    annotations = sorted(metadata["annotations"], key=lambda each: whole_number(each, "core:sample_start"))
    with replacing(path) as scratch:
        scratch.write_text(
            json.dumps(metadata | {"global": fields, "annotations": annotations}, indent=2) + "\n", "utf-8"
        )


def metadata_to_extend(recording: Recording, path: Path) -> Fields:
    """What `path` already says of the recording, or else what the recording says of itself."""
    if path.exists():
        existing = read_metadata(path)
        samples = samples_of(path, existing)
        if not (recording.files and samples.exists() and samples.samefile(recording.files[-1])):
            raise RecordingError(f"{path} already describes another file of samples; choose another name")
        return existing
    if pair_of(path)[1].exists() and not (recording.files and pair_of(path)[1].samefile(recording.files[-1])):
        raise RecordingError(f"{pair_of(path)[1]} holds other samples; choose another name")
    encoding = recording.encoding
    datatype = ("cf32_le" if encoding.is_complex else "rf32_le") if recording.is_wrapped else encoding.datatype
    metadata = recording.metadata or new_metadata([each.tuning for each in recording.stretches], datatype)
    fields = {key: value for key, value in metadata["global"].items() if key != "core:dataset"}
    return metadata | {"global": fields if recording.files else fields | {"core:metadata_only": True}}


def place_samples(recording: Recording, path: Path) -> None:
    """A link, or where the file is of another format a copy."""
    if not recording.is_wrapped:
        path.symlink_to(recording.files[-1].resolve())
        return
    with replacing(path) as scratch, scratch.open("wb") as out:
        if recording.metadata:
            with recording.open() as stream:
                shutil.copyfileobj(stream, out)
        else:
            for chunk in (chunk for segment in recording.stretches for chunk in recording.chunks(segment)):
                out.write((chunk.astype("<c8") if recording.encoding.is_complex else chunk.real.astype("<f4")).data)


def annotate(recording: Recording, signals: Iterable[Signal], out: Path) -> None:
    """Write the recording's metadata to `out` with an annotation for each signal, and put its samples beside that.

    Annotations that are already there stay, but for those that an earlier run wrote.
    """
    path, _ = pair_of(out)
    metadata = metadata_to_extend(recording, path)
    # What the user gave for the rate and the frequency must be in the file, or the boxes would be out of place.
    tuning = recording.stretches[0].tuning
    if tuning.sample_rate:
        metadata["global"] = metadata["global"] | {"core:sample_rate": tuning.sample_rate}
    if {each.tuning.center_hz for each in recording.stretches} == {tuning.center_hz} != {None}:
        captures = metadata["captures"] or [{"core:sample_start": 0}]
        metadata["captures"] = [each | {"core:frequency": tuning.center_hz} for each in captures]

    theirs = [each for each in metadata["annotations"] if each.get("core:generator") != GENERATOR]
    origin = origin_of(metadata)
    ours = [annotation(signal, origin) for signal in signals]
    if recording.files and not (samples := samples_of(path, metadata)).exists():
        place_samples(recording, samples)
    write_metadata(path, metadata | {"annotations": theirs + ours})
