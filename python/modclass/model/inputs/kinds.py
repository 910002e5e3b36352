"""The kinds of input that a card may name."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Literal

import numpy as np
from pydantic import Discriminator

from ... import modclass_python as native
from ...common.arrays import Reals, Samples
from ...common.schema import Count
from ...errors import ModelError
from .expert import NAMES, expert_features
from .forms import FORMS, Form
from .images import LARGEST_IMAGE, ImageStyle
from .wigner import wigner_ville

Prepared = tuple[Reals, Sequence[native.Parameters]]
"""One input for each frame, and what was measured on each, if anything."""
FORMAT_1_GROUPS = ("spectrum-1", "envelope-1", "frequency-1", "powers-1", "symbols-1")
"""What a card or a recipe means if it names none, however many groups are added."""


@dataclass(frozen=True)
class FeatureInput:
    """Groups of measured features, by name."""

    kind: Literal["features"] = "features"
    groups: tuple[str, ...] = FORMAT_1_GROUPS

    def __post_init__(self) -> None:
        if missing := [name for name in self.groups if name not in native.FEATURE_GROUPS]:
            raise ValueError(
                f"this build lacks the features {', '.join(missing)}; it has {', '.join(native.FEATURE_GROUPS)}"
            )

    @property
    def shape(self) -> tuple[int, ...]:
        return (sum(native.FEATURE_GROUPS[name] for name in self.groups),)

    @property
    def frame_size(self) -> int:
        """Into frames of how many samples a stream is cut."""
        return 4096

    stride = frame_size

    @property
    def snapshot_size(self) -> int:
        """How many samples of a long signal make one input."""
        return 8192

    def parts(self, samples: int) -> tuple[int, int]:
        """Into how many parts a frame is cut, and of what size."""
        count = -(-samples // native.LONGEST_FRAME) or 1
        return count, samples // count

    def prepare(self, frames: Samples, band: native.Band | None = None, measure: bool = False) -> Prepared:
        return native.describe(frames, self.groups, band, measure)


class FixedLength:
    """An input that is made of just so many samples."""

    @property
    def frame_size(self) -> int:
        raise NotImplementedError

    @property
    def snapshot_size(self) -> int:
        return self.frame_size

    @property
    def stride(self) -> int:
        """How many samples of a stream lie between the starts of two inputs."""
        return self.frame_size

    def parts(self, samples: int) -> tuple[int, int]:
        return samples // self.frame_size or 1, min(samples, self.frame_size)

    def fitted(self, frames: Samples, normalised: bool = True) -> Samples:
        """A frame that is too short is repeated."""
        if frames.shape[1] < native.SHORTEST_FRAME:
            raise ModelError(f"a frame holds at least {native.SHORTEST_FRAME} samples, not {frames.shape[1]}")
        frames = frames[:, : self.frame_size].astype(np.complex64, copy=False)
        frames = native.normalise(frames) if normalised else np.nan_to_num(frames, posinf=0, neginf=0)
        lacking = self.frame_size - frames.shape[1]
        return np.pad(frames, ((0, 0), (0, lacking)), "wrap") if lacking else frames


@dataclass(frozen=True)
class SampleCount(FixedLength):
    samples: Count = 1024

    def __post_init__(self) -> None:
        if not native.SHORTEST_FRAME <= self.samples <= native.LONGEST_FRAME:
            raise ValueError(f"samples must be from {native.SHORTEST_FRAME} to {native.LONGEST_FRAME}")

    @property
    def frame_size(self) -> int:
        return self.samples


@dataclass(frozen=True)
class SampleInput(SampleCount):
    """The samples themselves, in one of several forms."""

    kind: Form = "iq"
    scale: Literal["rms", "sum", "none"] = "rms"
    """What is brought to 1: the RMS, or as in RadioML 2016 the sum of the magnitudes."""

    @cached_property
    def shape(self) -> tuple[int, ...]:
        return FORMS[self.kind](np.ones((1, self.samples), np.complex64)).shape[1:]

    def prepare(self, frames: Samples, band: native.Band | None = None, measure: bool = False) -> Prepared:
        frames = self.fitted(frames, self.scale != "none")
        if self.scale == "sum":
            frames = frames / np.maximum(np.abs(frames).sum(1, keepdims=True), 1)
        return FORMS[self.kind](frames), ()


@dataclass(frozen=True)
class ExpertInput(SampleCount):
    """The cumulants and statistics of the classical classifiers."""

    kind: Literal["expert"] = "expert"

    @property
    def shape(self) -> tuple[int, ...]:
        return (len(NAMES),)

    def prepare(self, frames: Samples, band: native.Band | None = None, measure: bool = False) -> Prepared:
        return expert_features(self.fitted(frames)), ()


@dataclass(frozen=True)
class ImageInput(FixedLength):
    """A spectrogram, as `normalizer_cc`, `stft` and `spectrogram_image` make it from a stream."""

    kind: Literal["image"] = "image"
    fft_size: Count = 256
    hop: Count = 256
    rows: Count = 128
    style: ImageStyle = field(default_factory=ImageStyle)
    transform: Literal["stft", "wigner_ville"] = "stft"
    """The image chain draws only the first. The other needs samples."""

    def __post_init__(self) -> None:
        if min(self.fft_size // 2, self.hop, self.rows) < 1 or max(self.fft_size, self.hop) * self.rows > LARGEST_IMAGE:
            raise ValueError(f"fft_size, hop and rows must be positive, and span at most {LARGEST_IMAGE} values")
        self.style.shape(self.rows, self.fft_size)

    @property
    def shape(self) -> tuple[int, ...]:
        return self.style.shape(self.rows, self.fft_size)

    @property
    def frame_size(self) -> int:
        return (self.rows - 1) * self.hop + self.fft_size

    @property
    def stride(self) -> int:
        return self.rows * self.hop

    def prepare(self, frames: Samples, band: native.Band | None = None, measure: bool = False) -> Prepared:
        transform = native.spectrogram if self.transform == "stft" else wigner_ville
        spectra = [transform(frame, self.fft_size, self.hop) for frame in self.fitted(frames)]
        images = np.empty((len(frames), *self.shape), np.float32)
        self.style.draw(np.reshape(spectra, (len(frames), self.rows, self.fft_size)), images)
        return images, ()


Input = Annotated[FeatureInput | SampleInput | ExpertInput | ImageInput, Discriminator("kind")]
