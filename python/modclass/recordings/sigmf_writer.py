"""Writing SigMF: signals as annotations, and samples with their metadata."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..common.files import replacing, rewriting, turn_at
from ..errors import RecordingError
from ..signals import Signal, Tuning, iso_time, utc
from .corrections import is_untouched, not_covered, sealed
from .recording import CHUNK_BYTES, Recording, read_extent
from .sigmf_metadata import (
    DATA,
    LARGEST_METADATA,
    OWN_RATE,
    Fields,
    MetadataTooLarge,
    origin_of,
    pair_of,
    read_metadata,
    samples_of,
    start_of,
    whole_number,
)

SIGMF_VERSION = "1.2.0"
GENERATOR = "gr-modclass"
EXTENSION = {"name": "modclass", "version": "1.2.0", "optional": True}
CHANNEL = "modclass:channel"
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
        if key not in IN_CORE_FIELDS and value not in (None, [], {})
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


def is_our_extension(entry: object) -> bool:
    """Of any version: each only adds fields to the one before."""
    return isinstance(entry, dict) and entry.get("name") == EXTENSION["name"]


def metadata_text(metadata: Fields) -> str:
    """Refused if it could not be read back."""
    fields = dict(metadata["global"])
    others = [each for each in fields.get("core:extensions") or [] if not is_our_extension(each)]
    fields["core:extensions"] = [*others, EXTENSION]
    annotations = sorted(metadata["annotations"], key=start_of)
    text = json.dumps(metadata | {"global": fields, "annotations": annotations}, indent=2) + "\n"
    if len(text) > LARGEST_METADATA:
        raise MetadataTooLarge(
            f"{len(annotations)} annotations would take its metadata past the limit of {LARGEST_METADATA} bytes"
        )
    return text


def write_metadata(path: Path, metadata: Fields) -> None:
    with replacing(path) as scratch:
        scratch.write_text(metadata_text(metadata))


def unwrapped(recording: Recording) -> Iterator[bytes]:
    """The samples in a file of another format, as a SigMF data set."""
    if recording.metadata:
        with recording.open() as stream:
            yield from read_extent(stream, 0, None, CHUNK_BYTES)
    else:
        for chunk in (chunk for segment in recording.stretches for chunk in recording.chunks(segment)):
            yield (chunk.astype("<c8") if recording.encoding.is_complex else chunk.real.astype("<f4")).tobytes()


def holds_samples_of(recording: Recording, path: Path) -> bool:
    if not (recording.files and path.is_file()):
        return False
    if not recording.is_wrapped:
        return path.samefile(recording.files[-1])
    with path.open("rb") as copy:
        return all(copy.read(len(data)) == data for data in unwrapped(recording)) and not copy.read(1)


def place_samples(recording: Recording, path: Path) -> None:
    """A link, or where the file is of another format a copy."""
    if not recording.is_wrapped:
        path.symlink_to(recording.files[-1].resolve())
        return
    with replacing(path) as scratch, scratch.open("wb") as out:
        out.writelines(unwrapped(recording))


def dataset_field(metadata: Fields, path: Path) -> Fields:
    """Samples with other bytes among them are non-conforming: core:dataset must name them, and not as .sigmf-data."""
    has_headers = any(whole_number(each, "core:header_bytes") for each in metadata["captures"])
    if not (has_headers or whole_number(metadata["global"], "core:trailing_bytes")):
        return {}
    name = samples_of(path, metadata).name
    return {"core:dataset": path.with_suffix(".dat").name if name.lower().endswith(DATA) else name}


def metadata_to_extend(recording: Recording, path: Path) -> Fields:
    """What `path` already says of the recording, or else what the recording says of itself."""
    if path.exists():
        existing = read_metadata(path)
        if not holds_samples_of(recording, samples_of(path, existing)):
            raise RecordingError(f"{path} already describes another file of samples; choose another name")
        return existing
    encoding = recording.encoding
    datatype = ("cf32_le" if encoding.is_complex else "rf32_le") if recording.is_wrapped else encoding.datatype
    metadata = recording.metadata or new_metadata([each.tuning for each in recording.stretches], datatype)
    fields = {key: value for key, value in metadata["global"].items() if key != "core:dataset"}
    fields |= dataset_field(metadata, path) if recording.files else {"core:metadata_only": True}
    metadata = metadata | {"global": fields}
    if (samples := samples_of(path, metadata)).exists() and not holds_samples_of(recording, samples):
        raise RecordingError(f"{samples} holds other samples; choose another name")
    return metadata


def with_tuning(metadata: Fields, recording: Recording) -> Fields:
    """What the user gave for the rate and the frequency must be in the file, or the boxes would be out of place."""
    tuning, fields, captures = recording.stretches[0].tuning, metadata["global"], metadata["captures"]
    if tuning.sample_rate:
        fields = fields | {"core:sample_rate": tuning.sample_rate}
    if {each.tuning.sample_rate for each in recording.stretches} == {tuning.sample_rate}:
        captures = [each | {OWN_RATE: tuning.sample_rate} if OWN_RATE in each else each for each in captures]
    if {each.tuning.center_hz for each in recording.stretches} == {tuning.center_hz} != {None}:
        captures = [each | {"core:frequency": tuning.center_hz} for each in captures or [{"core:sample_start": 0}]]
    return metadata | {"global": fields, "captures": captures}


def annotate(recording: Recording, signals: Iterable[Signal], out: Path) -> int:
    """Write the recording's metadata to `out` with an annotation for each signal, and put its samples beside that.

    Annotations that are already there stay, but for those that an earlier run wrote of this channel and nobody has
    changed. Gives the number of signals that were left out, because one that stays is already on them.
    """
    path, _ = pair_of(out)
    if not path.parent.is_dir():
        raise RecordingError(f"{path}: there is no folder {path.parent}")
    with turn_at(path):
        metadata = with_tuning(metadata_to_extend(recording, path), recording)
        has_channels = whole_number(metadata["global"], "core:num_channels", 1) > 1
        place = {CHANNEL: recording.encoding.channel} if has_channels else {}

        def is_earlier_result(fields: Fields) -> bool:
            return fields.get("core:generator") == GENERATOR and fields.get(CHANNEL, 0) == place.get(CHANNEL, 0)

        origin = origin_of(metadata)
        kept = [each for each in metadata["annotations"] if not (is_earlier_result(each) and is_untouched(each))]
        fresh = [sealed(annotation(signal, origin) | place) for signal in signals]
        added = not_covered(fresh, filter(is_earlier_result, kept))
        text = metadata_text(metadata | {"annotations": kept + added})
        if recording.files and not (samples := samples_of(path, metadata)).exists():
            place_samples(recording, samples)
        with rewriting(path) as scratch:
            scratch.write_text(text)
    return len(fresh) - len(added)
