"""What a SigMF recording's annotations say is in it."""

import math
from dataclasses import dataclass

from ..errors import RecordingError
from ..labels import LABELS, UNKNOWN
from ..recordings import Recording
from ..recordings.sigmf_metadata import Fields, edges_of, origin_of, start_of, whole_number
from ..signals import Tuning
from ..synth import Truth


@dataclass(frozen=True)
class Annotated:
    recording: Recording
    truth: Truth
    """In samples and cycles per sample. Its SNR is not known."""

    @property
    def tuning(self) -> Tuning:
        return tuning_at(self.recording, self.truth.start)


def tuning_at(recording: Recording, sample: int) -> Tuning:
    return [each.tuning for each in recording.stretches if each.tuning.anchor <= sample][-1]


def read_truth(recording: Recording, fields: Fields) -> Truth:
    start = start_of(fields) - origin_of(recording.metadata)
    total = recording.sample_count or 0
    if not 0 <= start < total:
        raise RecordingError(f"an annotation starts at sample {start}, outside its {total} samples")
    tuning = tuning_at(recording, start)
    low, high = edges_of(fields)
    offset, width = 0.0, 1.0
    if low is not None and high is not None:
        # SigMF has edges on the air where the tuning is known, but many programs write them about 0 all the same.
        offset = min((low + high) / 2 - (tuning.center_hz or 0), (low + high) / 2, key=abs) / tuning.rate
        width = abs(high - low) / tuning.rate
    if abs(offset) > 0.5:
        raise RecordingError(f"the annotation at sample {start} lies outside the recorded band")
    name = str(fields["core:label"]).strip()
    count = min(whole_number(fields, "core:sample_count", total), total - start)
    return Truth(name.upper() if name.upper() in LABELS else name, start, count, offset, width, math.nan)


def annotations_of(recording: Recording) -> list[Annotated]:
    try:
        labelled = [
            each
            for each in recording.metadata.get("annotations", [])
            if str(each.get("core:label") or "").strip() not in ("", UNKNOWN)
        ]
        if not labelled:
            raise RecordingError("it has no annotation with a core:label")
        return [Annotated(recording, read_truth(recording, fields)) for fields in labelled]
    except RecordingError as error:
        raise RecordingError(f"{recording.name}: {error}") from error
