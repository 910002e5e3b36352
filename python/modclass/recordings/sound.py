"""FLAC, Ogg and MP3, which libsndfile decodes."""

import mmap
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO, cast

import numpy as np
import soundfile

from ..errors import RecordingError
from ..signals import Tuning
from . import mp3
from .recording import CUT_OFF, Opener, Recording, single
from .stereo import as_audio_if_doubled, paired

SIGNATURE = re.compile(rb"fLaC[\x00\x80]|OggS\x00|ID3[\x02-\x04]\x00")
FLAC_START = b"fLaC\0\0\0\x22"
SUFFIXES = (".flac", ".ogg", ".oga", ".opus", ".mp3")
"""An MP3 file with no tag begins with too few fixed bits to be told from raw samples."""
UNKNOWN_LENGTH = (1 << 63) - 1
TRAILER_BYTES = 4096
"""What may follow the last sample: the encoder's padding, and tags of text."""
RAIL = np.dtype("<f4")
BLOCK_FRAMES = 1 << 16


class Sound(soundfile.SoundFile):
    def seekable(self) -> bool:
        """Keeps soundfile from seeking after each read, which fails at the end of a stream of unknown length."""
        return False


class Decoded:
    """A sound, as if it were a file of raw floats."""

    def __init__(self, sound: Sound, file: IO[bytes]) -> None:
        self.sound, self.file = sound, file
        self.frame_bytes = RAIL.itemsize * sound.channels
        self.gives_length = sound.frames != UNKNOWN_LENGTH and not isinstance(file, mp3.Overstated)

    def seek(self, position: int) -> None:
        if (frame := position // self.frame_bytes) != self.sound.tell():
            self.sound.seek(frame)

    def read(self, size: int) -> bytes:
        """Of frames that the file is known to hold."""
        with suppress(soundfile.LibsndfileError):
            frames = self.sound.read(size // self.frame_bytes, RAIL.name)
            if frames.nbytes == size:
                return frames.astype(RAIL, copy=False).tobytes()
        raise RecordingError(f"it is damaged near sample {self.sound.tell()}; ffmpeg can convert it past the damage")


@contextmanager
def decoding(path: Path) -> Iterator[Decoded]:
    try:
        if mp3.lacks_length(path):
            with mp3.Overstated(path) as overstated, Sound(overstated) as sound:
                yield Decoded(sound, overstated)
        else:
            # libsndfile closes the descriptor that it is given. Its twin shows how far the file has been read.
            with path.open("rb", buffering=0) as file, Sound(os.dup(file.fileno())) as sound:
                yield Decoded(sound, file)
    except soundfile.LibsndfileError as error:
        raise RecordingError(f"it cannot be decoded as FLAC, Ogg or MP3: {error.error_string}") from error


def has_last_frame(path: Path) -> bool:
    with suppress(RecordingError), decoding(path) as decoded:
        decoded.sound.seek(decoded.sound.frames - 1)
        return bool(decoded.read(decoded.frame_bytes))
    return False


def refuse_joined_flac(path: Path) -> None:
    """libsndfile would end with the first stream."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ) as content:
        if (second := content.find(FLAC_START, content.find(FLAC_START) + 1)) > 0:
            raise RecordingError(
                f"libsndfile decodes only its first {second / len(content):.0%}: it is joined from several files; "
                "convert it with ffmpeg"
            )


def count_frames(decoded: Decoded, stored: int, notes: list[str]) -> int:
    """By decoding them all. libsndfile stops without a word at the length that it expected, whatever follows."""
    sound, block = decoded.sound, np.empty((BLOCK_FRAMES, decoded.sound.channels), np.float32)
    try:
        while len(sound.read(out=block)):
            pass
        is_whole = not decoded.gives_length or sound.tell() >= sound.frames
    except soundfile.LibsndfileError:
        is_whole = False
    if stored - (done := decoded.file.tell()) > TRAILER_BYTES:
        raise RecordingError(
            f"libsndfile decodes only its first {100 * done // stored}%: it is damaged, or joined from several files; "
            "convert it to FLAC with ffmpeg"
        )
    if not is_whole:
        notes.append(CUT_OFF)
    return sound.tell()


def open_sound(name: str, sample_type: str | None) -> Recording:
    path, notes = Path(name), list[str]()
    with decoding(path) as decoded:
        sound = decoded.sound
        is_lossy = sound.format != "FLAC"
        if not is_lossy:
            refuse_joined_flac(path)
        encoding, tuning = paired("f32", sound.channels, sample_type), Tuning(sound.samplerate)
        # A FLAC file may hold gigabytes, and its length is exact if it was closed.
        is_exact = not is_lossy and has_last_frame(path)
        stored = path.stat().st_size - mp3.ape_tag_bytes(path)
        count = sound.frames if is_exact else count_frames(decoded, stored, notes)
    recording = single(name, cast(Opener, partial(decoding, path)), encoding, [(0, count * encoding.size)], tuning)
    return as_audio_if_doubled(replace(recording, notes=notes), is_lossy)
