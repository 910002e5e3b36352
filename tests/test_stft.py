import numpy as np
import pmt
import pytest
from gnuradio import blocks, modclass
from gnuradio.modclass import modclass_python as native
from harness import source, tag
from hypothesis import given
from hypothesis import strategies as st
from reference import noise, through, tone
from scipy import signal


def by_scipy(iq, size, hop):
    """Frames apart, since SciPy cannot leave samples out between them."""
    frames = np.lib.stride_tricks.sliding_window_view(iq.astype(complex), size)[::hop]
    _, _, bins = signal.stft(frames, window="hann", nperseg=size, boundary=None, padded=False, return_onesided=False)
    return 20 * np.log10(np.abs(np.fft.fftshift(bins[..., 0], -1)))


def assert_close(ours, expected):
    assert ours.shape == expected.shape
    within_precision = expected > expected.max() - 50
    assert np.abs(ours - expected)[within_precision].max() < 0.01


@given(st.sampled_from([4, 6, 64, 100, 256, 1024, 4096]), st.integers(1, 5000), st.floats(-60, 60))
def test_agrees_with_scipy(size, hop, gain_db):
    iq = (noise(size + 7 * hop) + tone(size + 7 * hop, 0.123)) * np.float32(10 ** (gain_db / 20))
    assert_close(native.spectrogram(iq, size, hop), by_scipy(iq, size, hop))


def test_a_unit_tone_reads_0_db_with_dc_in_the_middle():
    (row,) = native.spectrogram(tone(256, 10 / 256), 256, 256)
    assert row.argmax() == 128 + 10
    assert row.max() == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize(("size", "hop"), [(64, 64), (256, 100), (1024, 3000), (65536, 16384), (64, 70_000)])
def test_the_block_gives_every_frame(size, hop):
    iq = noise(300_001)
    rows = through(source(iq), [modclass.stft(size, hop)], blocks.vector_sink_f(size))
    assert_close(rows.reshape(-1, size), by_scipy(iq, size, hop))


def test_a_tag_goes_to_the_frame_whose_hop_holds_it():
    sink = blocks.vector_sink_f(256)
    offsets = [0, 127, 128, 1000, 99_000]
    through(
        source(noise(100_000), [tag(offset, "mark", offset) for offset in offsets]), [modclass.stft(256, 128)], sink
    )
    assert [(each.offset, pmt.to_long(each.value)) for each in sink.tags()] == [
        (offset // 128, offset) for offset in offsets
    ]


def test_samples_that_are_not_numbers_spoil_no_frame():
    iq = noise(1024)
    iq[[5, 300]] = np.nan, np.inf
    assert np.isfinite(native.spectrogram(iq, 256, 256)).all()


@pytest.mark.parametrize(
    ("size", "hop", "name"), [(0, 1, "fft_size"), (255, 1, "fft_size"), (1 << 30, 1, "fft_size"), (64, 0, "hop")]
)
def test_a_bad_argument_is_refused_by_name(size, hop, name):
    with pytest.raises(ValueError, match=name):
        modclass.stft(size, hop)
