import numpy as np
import pytest
from gnuradio import blocks, modclass
from harness import source, tag
from reference import noise, through

MODES = ["rms", "peak", "minmax"]


def plainly(x, mode):
    if mode == "minmax":
        rails = x.view(np.float32)
        return ((rails - rails.min()) / (rails.max() - rails.min())).view(x.dtype)
    return x / (np.sqrt(np.mean(np.abs(x) ** 2)) if mode == "rms" else np.abs(x).max())


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("window", [7, 1000, 32768])
def test_each_window_is_scaled_by_its_own_level_and_the_last_is_kept(mode, window):
    iq = noise(100_003) * np.geomspace(1e-4, 1e3, 100_003, dtype=np.float32)
    expected = np.concatenate([plainly(iq[first : first + window], mode) for first in range(0, len(iq), window)])
    ours = through(source(iq), [modclass.normalizer_cc(mode, window)], blocks.vector_sink_c())
    np.testing.assert_allclose(ours, expected, atol=2e-4)


@pytest.mark.parametrize("mode", MODES)
def test_silence_stays_silent_and_the_stream_recovers_from_nan(mode):
    iq = np.concatenate([np.zeros(100), np.full(100, np.nan), noise(100)]).astype(np.complex64)
    ours = through(source(iq), [modclass.normalizer_cc(mode, 100)], blocks.vector_sink_c())
    assert not ours[:200].any()
    np.testing.assert_allclose(ours[200:], plainly(iq[200:], mode), atol=1e-5)


def test_tags_keep_their_offsets():
    sink = blocks.vector_sink_c()
    through(
        source(noise(70_000), [tag(offset, "mark", 1) for offset in (0, 40_000, 69_999)]),
        [modclass.normalizer_cc()],
        sink,
    )
    assert [each.offset for each in sink.tags()] == [0, 40_000, 69_999]


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("dtype", [np.complex64, np.float32])
def test_each_vector_is_scaled_on_its_own(mode, dtype):
    vectors = (noise(6400).reshape(100, 64) * np.arange(1, 101, dtype=np.float32)[:, None]).view(dtype)
    size = vectors.shape[1]
    make_source, make_sink = (
        (blocks.vector_source_c, blocks.vector_sink_c)
        if dtype is np.complex64
        else (blocks.vector_source_f, blocks.vector_sink_f)
    )
    ours = through(make_source(vectors.ravel(), False, size), [modclass.normalizer(size, mode, dtype)], make_sink(size))
    np.testing.assert_allclose(ours.reshape(-1, size), [plainly(vector, mode) for vector in vectors], atol=1e-5)


def test_a_wrong_mode_is_refused_at_once():
    for attempt in lambda: modclass.normalizer_cc("loud"), lambda: modclass.normalizer(8).set_mode("loud"):
        with pytest.raises(ValueError, match="rms, peak or minmax"):
            attempt()
