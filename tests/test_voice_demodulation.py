import subprocess
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from demodulating import longest, narrow_fm, needs, told
from gnuradio import analog, blocks, modclass
from reference import audio, noise, through, tone
from scipy import signal as scipy_signal


def likeness(one, other):
    """Their correlation at the best delay."""
    return np.abs(scipy_signal.correlate(one, other)).max() / np.linalg.norm(one) / np.linalg.norm(other)


@cache
def speech(rate=48_000):
    said = subprocess.run(
        ["espeak-ng", "--stdout", "Is anybody listening on this frequency? Over."], capture_output=True
    )
    samples = scipy_signal.resample_poly(np.frombuffer(said.stdout[44:], "<i2") / 2**15, rate, 22_050)
    return np.convolve(samples, scipy_signal.firwin(801, [250, 2800], pass_zero=False, fs=rate), "same")


@pytest.mark.parametrize("label", ["AM", "DSB", "FM"])
def test_audio_is_what_was_sent_though_the_box_is_too_narrow(label):
    """Long enough for two pieces."""
    message = audio(12 * 48_000, 3000 / 48_000, 0) / 3
    sent = {"AM": 1 + 0.8 * message, "DSB": message, "FM": narrow_fm(message)}[label]
    iq = sent * tone(len(sent), 0.25) + noise(len(sent), level=0.02)
    result = modclass.demodulate(iq, told(label, iq, 48_000, 12_020, 1500))
    assert (result.audio_rate, len(result.audio), len(result.bits)) == (48_000, len(message), 0)
    assert abs(np.corrcoef(result.audio, message)[0, 1]) > 0.98


def test_broadcast_fm_loses_its_pre_emphasis():
    message = audio(24_000, 10_000 / 48_000, 0) / 12
    iq = through(blocks.vector_source_f(message), [analog.wfm_tx(48_000, 480_000, 50e-6)], blocks.vector_sink_c())
    assert likeness(modclass.demodulate(iq, told("FM", iq, 480_000, 0, 120_000)).audio, message) > 0.95


@needs("espeak-ng")
@pytest.mark.parametrize("sideband", ["USB", "LSB"])
def test_the_sideband_and_the_carrier_of_a_voice_are_found(model, sideband):
    upper = scipy_signal.hilbert(speech())
    iq = (upper if sideband == "USB" else upper.conj()) * tone(len(upper), 0.2) + noise(len(upper), level=0.01)
    result = modclass.demodulate(iq, replace(found := longest(iq, model, 48_000), label="SSB"))
    assert result.sideband == sideband
    heard, said = (
        np.abs(scipy_signal.stft(each, nperseg=4096)[2])
        for each in (result.audio, speech()[found.sample_start :][: len(result.audio)])
    )
    assert np.corrcoef(heard.ravel(), said.ravel())[0, 1] > 0.9  # An error of 20 Hz would give less.
