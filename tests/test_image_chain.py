import numpy as np
import pmt
import pytest
from fake_usrp import BOOT_TIME, FakeUsrp
from gnuradio import blocks, modclass
from gnuradio.modclass.labels import FAMILY_OF
from harness import image_chain, results, source, tag
from matplotlib import colormaps
from reference import RATE, modulated, noise, through, tone

SPAN = 32768
LEVELS = np.random.default_rng(0).uniform(-100, 10, (3, 8, 16)).astype(np.float32)
SCALED = np.clip(1 + LEVELS / 80, 0, 1)


def images(tags=(), **style):
    block = modclass.spectrogram_image(16, 8, **style)
    sink = blocks.vector_sink_f(np.prod(block.shape))
    return through(blocks.vector_source_f(LEVELS.ravel(), False, 16, list(tags)), [block], sink).reshape(
        -1, *block.shape
    ), sink.tags()


def test_levels_are_scaled_averaged_and_cut():
    np.testing.assert_allclose(images()[0][:, 0], SCALED, atol=1e-6)
    averaged = LEVELS.reshape(3, 4, 2, 4, 4).mean((2, 4))
    np.testing.assert_allclose(
        images(height=4, width=4, dynamic_range_db=50, top_db=-20)[0][:, 0],
        np.clip(1 + (averaged + 20) / 50, 0, 1),
        atol=1e-5,
    )
    binary = images(binary=True)[0][:, 0]
    assert set(binary.ravel()) == {0, 1}
    assert SCALED[binary == 1].min() > 0.6 > SCALED[binary == 0].mean()


@pytest.mark.parametrize(
    ("grey", "pick"),
    [
        ("average", lambda rgb: rgb.mean(1)),
        ("maximum", lambda rgb: rgb.max(1)),
        ("green", lambda rgb: rgb[:, 1]),
        ("colour", lambda rgb: rgb),
    ],
)
def test_a_colour_map_is_made_grey(grey, pick):
    rgb = np.moveaxis(colormaps["viridis"](SCALED)[..., :3], -1, 1)
    np.testing.assert_allclose(images(colour_map="viridis", grey=grey)[0].squeeze(), pick(rgb), atol=0.02)


def test_a_tag_goes_to_the_image_that_holds_its_row():
    assert [each.offset for each in images([tag(row, "mark", row) for row in (0, 7, 8, 23)])[1]] == [0, 0, 1, 2]


def three_images_of(label):
    return noise(3 * SPAN, level=0.3) + (0 if label == "NOISE" else modulated(label, 3 * SPAN) * tone(3 * SPAN, 0.11))


@pytest.mark.parametrize("model", ["spectrogram", "spectrogram_five"])
@pytest.mark.parametrize("label", ["OOK", "2FSK", "BPSK", "AM", "FM", "NOISE"])
def test_the_chain_names_the_published_labels_as_predict_does(label, model):
    iq = three_images_of(label)
    found = results(source(iq), *image_chain(), modclass.classifier_sink(model, "image"))
    assert [(each.label, each.sample_start) for each in found] == [(label, index * SPAN) for index in range(3)]
    expected = modclass.load_model(model).predict(iq.reshape(3, SPAN))
    np.testing.assert_allclose([each.probabilities for each in found], expected, atol=1e-4)


@pytest.mark.parametrize("label", ["CW", "SSB", "4FSK", "8FSK", "MSK", "QPSK", "OFDM", "CHIRP"])
def test_other_signals_get_their_family(label):
    found = results(source(three_images_of(label)), *image_chain(), modclass.classifier_sink(input="image"))
    wrong = [each for each in found if each.family != FAMILY_OF[label]]
    assert len(found) == 3
    assert len(wrong) <= (label == "SSB")  # One image holds a syllable or two, which may look like keying.
    assert all(each.confidence < 0.9 for each in wrong)


@pytest.mark.parametrize("label", ["8PSK", "16QAM", "64QAM", "32APSK"])
def test_an_image_is_not_sure_of_a_constellation(label):
    found = results(source(three_images_of(label)), *image_chain(), modclass.classifier_sink(input="image"))
    assert max(each.confidence for each in found) < 0.8
    assert {each.family for each in found} <= {"psk", "qam", None}


@pytest.mark.parametrize(
    ("samples", "spans"),
    [(8192, [8192]), (SPAN + 9000, [SPAN, 8960]), (2 * SPAN, [SPAN, SPAN]), (SPAN + 1000, [SPAN])],
)
def test_the_end_of_a_file_is_judged_unless_it_is_a_scrap(samples, spans):
    iq = noise(samples, level=0.1) + modulated("2FSK", samples) * tone(samples, 0.11)
    found = results(source(iq), *image_chain(), modclass.classifier_sink(input="image"))
    assert [(each.label, each.sample_count) for each in found] == [("2FSK", span) for span in spans]


def test_the_last_rows_are_repeated_to_fill_an_image():
    block, sink = modclass.spectrogram_image(16, 8), blocks.vector_sink_f(128)
    drawn = through(blocks.vector_source_f(LEVELS.ravel()[: 11 * 16], False, 16), [block], sink).reshape(-1, 8, 16)
    np.testing.assert_allclose(drawn, [SCALED[0], SCALED[1, [0, 1, 2, 0, 1, 2, 0, 1]]], atol=1e-6)
    assert [(each.offset, str(each.key), pmt.to_double(each.value)) for each in sink.tags()] == [(1, "filled", 3 / 8)]


def test_an_image_that_spans_a_gap_is_left_out_and_the_rest_are_dated():
    radio = FakeUsrp({915.1e6: modulated("BPSK", 50_000)}, RATE, 915e6, 4 * SPAN, overflows={SPAN + 1001: 250_000})
    found = results(radio, *image_chain(), modclass.classifier_sink(input="image"))
    assert [each.sample_start // SPAN for each in found] == [0, 2, 3]
    assert found[1].time.timestamp() == pytest.approx(BOOT_TIME + 2 * SPAN / RATE + 0.25, abs=2e-6)
    assert found[1].center_hz == 915e6
