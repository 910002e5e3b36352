"""What a network reads, and how that is made from samples."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np

from .. import modclass_python as native
from ..arrays import Indices, Reals, Samples
from ..images import ImageStyle

Prepared = tuple[Reals, Sequence[native.Parameters]]
"""One input for each frame, and what was measured on each, if anything."""


@dataclass(frozen=True)
class FeatureInput:
    """Groups of measured features, by name."""

    kind: Literal["features"] = "features"
    groups: tuple[str, ...] = tuple(native.FEATURE_GROUPS)

    def __post_init__(self) -> None:
        if missing := [name for name in self.groups if name not in native.FEATURE_GROUPS]:
            raise ValueError(
                f"this build lacks the features {', '.join(missing)}; it has {', '.join(native.FEATURE_GROUPS)}"
            )

    @cached_property
    def columns(self) -> Indices:
        owners = np.repeat(list(native.FEATURE_GROUPS), list(native.FEATURE_GROUPS.values()))
        return np.concatenate([np.flatnonzero(owners == name) for name in self.groups])

    @property
    def shape(self) -> tuple[int, ...]:
        return (len(self.columns),)

    @property
    def frame_size(self) -> int:
        """Into frames of how many samples a stream is cut."""
        return 4096

    stride = frame_size

    @property
    def look_size(self) -> int:
        """How many samples of a long signal make one input."""
        return 8192

    def prepare(self, frames: Samples, band: native.Band | None = None) -> Prepared:
        features, parameters = native.describe(frames, band)
        return features if self.groups == FeatureInput.groups else features[:, self.columns], parameters


@dataclass(frozen=True)
class ImageInput:
    """A spectrogram, as `normalizer_cc`, `stft` and `spectrogram_image` make it from a stream."""

    kind: Literal["image"] = "image"
    fft_size: int = 256
    hop: int = 256
    rows: int = 128
    style: ImageStyle = field(default_factory=ImageStyle)

    @property
    def shape(self) -> tuple[int, ...]:
        return self.style.shape(self.rows, self.fft_size)

    @property
    def frame_size(self) -> int:
        return (self.rows - 1) * self.hop + self.fft_size

    look_size = frame_size

    @property
    def stride(self) -> int:
        """How many samples of a stream lie between the starts of two inputs."""
        return self.rows * self.hop

    def prepare(self, frames: Samples, band: native.Band | None = None) -> Prepared:
        """A frame that is shorter than an image's span is repeated to fill it."""
        scaled = native.normalise(frames[:, : self.look_size])
        spectra = [native.spectrogram(np.resize(frame, self.look_size), self.fft_size, self.hop) for frame in scaled]
        images = np.empty((len(frames), *self.shape), np.float32)
        self.style.draw(np.reshape(spectra, (len(frames), self.rows, self.fft_size)), images)
        return images, ()


Input = FeatureInput | ImageInput
