"""What the tests of demodulation share."""

import shutil

import numpy as np
import pytest
from gnuradio import analog, blocks, modclass
from gnuradio.modclass.signals import Signal
from reference import RATE, through


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"needs {program}")


def longest(iq, model, rate=RATE):
    return max(modclass.classify(iq, rate, model=model), key=lambda signal: signal.sample_count)


def told(label, iq, rate, offset, width, **measured):
    """A signal that fills its samples, for tests that should not hang on a verdict."""
    return Signal(label, None, 1, 0, True, 0, len(iq), None, offset, width, sample_rate=rate, **measured)


def text_of(bits):
    return "".join(map(str, bits))


def narrow_fm(message):
    modulator = analog.frequency_modulator_fc(2 * np.pi * 3000 / 48_000)
    return through(blocks.vector_source_f(message), [modulator], blocks.vector_sink_c())
