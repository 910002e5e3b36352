import numpy as np
import pytest
import torch
from gnuradio import modclass
from gnuradio.modclass import modclass_python as native
from gnuradio.modclass.model.inputs.expert import NAMES
from gnuradio.modclass.model.inputs.kinds import ExpertInput, ImageInput, SampleInput
from gnuradio.modclass.model.inputs.wigner import wigner_ville
from gnuradio.modclass.model.nets import ARCHITECTURES
from gnuradio.modclass.model.nets.layers import TemporalStem
from gnuradio.modclass.model.nets.published.mrnet import ComplexConvolution
from harness import accuracy_in_a_flowgraph, trained
from reference import easy, modulated, noise, tone
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

IMAGE = {"input": {"kind": "image", "fft_size": 16, "hop": 3, "rows": 16}}
EXPERT = {"input": {"kind": "expert", "samples": 64}}
RESTORING = {"pretraining": {"epochs": 1, "epoch_size": 2000, "batch": 32}}
KEYS = {
    "feature_mlp": EXPERT | {"arguments": {"width": 32}},
    "cart": EXPERT,
    "svm": EXPERT,
    "image_cnn": IMAGE,
    "pooled_image_cnn": IMAGE,
    "zoom_cnn": {"input": {"kind": "image", "fft_size": 32, "hop": 1, "rows": 32}},
    "vtcnn2": {"arguments": {"filters": [16, 8], "hidden": 32, "dropout": 0.1}},
    "lstm": {
        "arguments": {"width": 32},
        "input": {"kind": "phase_difference", "samples": 64},
        "schedule": {"epochs": 8, "batch": 32, "learning_rate": 0.003, "gradient_limit": 1},
    },
    "recovernet": RESTORING,
    "recovernet_mrnet": RESTORING,
    "resnet": {"arguments": {"kernel": 8, "pool": 1, "widths": [8, 16]}},
    "cldnn": {"arguments": {"kernel": 8, "width": 16}},
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("networks")


@pytest.mark.parametrize("name", ARCHITECTURES)
def test_every_architecture_learns_saves_loads_and_runs_in_a_flowgraph(name, folder, easy_frames):
    trained(folder / name, easy_frames, architecture=name, **KEYS.get(name, {}))
    assert accuracy_in_a_flowgraph(folder / name, easy(90, seed=1)) > 0.85


@pytest.mark.parametrize("kind", ["amplitude_phase", "phase_difference", "spectrum", "spectrogram"])
def test_a_network_learns_from_each_input(kind, folder, easy_frames):
    model = trained(folder / kind, easy_frames, architecture="small_kernel_cnn", input={"kind": kind, "samples": 64})
    assert accuracy_in_a_flowgraph(model, easy(90, seed=1, samples=256)) > 0.85


@pytest.mark.parametrize(
    ("name", "samples", "labels", "arguments", "published", "tolerance"),
    [
        ("lstm", 128, 11, {}, 201_099, 0),
        ("lstm", 64, 11, {"width": 64}, 51_403, 0),
        ("resnet", 1024, 24, {}, 255_944, 0.1),
        ("cldnn", 1024, 24, {}, 147_480, 0.1),
    ],
)
def test_sizes_are_the_published_ones(name, samples, labels, arguments, published, tolerance):
    network = ARCHITECTURES[name]((2, samples), labels, **arguments)
    assert sum(each.numel() for each in network.parameters()) == pytest.approx(published, rel=tolerance, abs=0)


def test_mrnets_branches_make_a_complex_convolution():
    layer, z = ComplexConvolution(1, 1, 5, 1), noise(40)
    taps = (layer.real.weight + 1j * layer.imaginary.weight).detach().numpy().ravel()
    real, imaginary = layer(torch.tensor(np.stack([z.real, z.imag]))[None])[0].detach().numpy()
    np.testing.assert_allclose(real + 1j * imaginary, np.convolve(z, taps[::-1], "same"), atol=1e-5)


def test_the_stem_is_a_temporal_then_a_depthwise_convolution():
    stem, x = TemporalStem(2, 3, 2, 9, 1), torch.randn(4, 2, 50)
    temporal = torch.conv2d(x[:, None], stem.temporal, padding=(0, 4))
    expected = torch.conv2d(temporal, stem.depthwise.view(6, 1, 2, 1), groups=3)[:, :, 0]
    torch.testing.assert_close(stem(x), stem.pool(expected), atol=1e-4, rtol=0)


@pytest.mark.parametrize("labels", [2, 4])
def test_the_tree_and_the_svm_decide_as_scikit_learn_does(labels):
    rng = np.random.default_rng(0)
    inputs = rng.standard_normal((900, 5), np.float32)
    truth = (inputs[:, :labels] + rng.normal(0, 0.5, (900, labels))).argmax(1)
    tree, svm = (ARCHITECTURES[name]((5,), labels) for name in ("cart", "svm"))
    for each in tree, svm:
        each.learn(inputs[:600], truth[:600])
    unseen = torch.from_numpy(inputs[600:])

    theirs = DecisionTreeClassifier(min_samples_leaf=20, random_state=0).fit(inputs[:600], truth[:600])
    np.testing.assert_allclose(tree(unseen).softmax(1), theirs.predict_proba(inputs[600:]), atol=0.05)
    theirs = SVC(C=10, gamma=0.2, decision_function_shape="ovo").fit(inputs[:600], truth[:600])
    margins = svm.margins(unseen)[(..., *np.triu_indices(labels, 1))].squeeze()
    np.testing.assert_allclose(margins * (-1 if labels == 2 else 1), theirs.decision_function(inputs[600:]), atol=1e-3)


@pytest.mark.parametrize(
    ("points", "c40", "c42", "c63"),
    [
        ([1, -1], 2, 2, 16),
        ([1, 1j, -1, -1j], 1, 1, 4),
        (np.add.outer([-3, -1, 1, 3], [-3j, -1j, 1j, 3j]), 0.68, 0.68, 2.08),
    ],
    ids=["BPSK", "QPSK", "16QAM"],
)
def test_cumulants_have_their_textbook_values(points, c40, c42, c63):
    """Each symbol is held, and they come in mirrored order, so that the frame shows no offset."""
    symbols = np.repeat(np.ravel(points), 64).astype(np.complex64)
    frame = np.r_[symbols, symbols[::-1]][None]
    features = dict(zip(NAMES, np.expm1(ExpertInput(frame.size).prepare(frame)[0][0], dtype=float), strict=True))
    assert [features[name] for name in ("C40", "C42", "C63")] == pytest.approx([c40, c42, c63], rel=0.01)


def test_the_forms_of_a_tone():
    frame = 7 * tone(64, 0.25)[None]
    forms = {
        kind: SampleInput(64, kind).prepare(frame)[0][0] for kind in ("amplitude_phase", "phase_difference", "spectrum")
    }
    assert forms["amplitude_phase"][:, 1] == pytest.approx([1, 0.5])
    assert forms["phase_difference"][1, 1:] == pytest.approx(0.5, abs=1e-5)
    assert forms["spectrum"].argmax() == 32 + 16
    assert np.abs(SampleInput(64, scale="sum").prepare(frame)[0]).sum() == pytest.approx(1, abs=1e-4)


def test_wigner_ville_follows_a_fast_chirp_more_sharply_than_the_stft():
    steps = np.arange(512)
    chirp = np.exp(2j * np.pi * (-0.45 * steps + 0.9 / 1024 * steps**2)).astype(np.complex64)
    sharp, plain = wigner_ville(chirp, 128, 32), native.spectrogram(chirp, 128, 32)
    assert sharp.shape == plain.shape
    assert np.abs(sharp.argmax(1) - 128 * (0.05 + 0.9 / 512 * (64 + 32 * np.arange(13)))).max() <= 1
    assert (sharp > sharp.max() - 6).sum() < 0.6 * (plain > plain.max() - 6).sum()
    assert wigner_ville(tone(512, -0.375), 128, 32).max() == pytest.approx(0, abs=0.1)


@pytest.mark.parametrize(
    "kind",
    [
        SampleInput(64),
        SampleInput(64, "spectrogram"),
        ExpertInput(64),
        ImageInput(fft_size=16, hop=4, rows=8, transform="wigner_ville"),
    ],
)
def test_frames_that_hold_nothing_give_finite_inputs(kind):
    frames = np.stack([np.zeros(40), np.full(40, np.nan), np.full(40, np.inf)]).astype(np.complex64)
    inputs, _ = kind.prepare(frames)
    assert inputs.shape == (3, *kind.shape)
    assert np.isfinite(inputs).all()


def test_recovernet_brings_a_noisy_waveform_nearer_to_what_was_sent(model):
    sent = modulated("MSK", 8192).reshape(8, 1024)
    restored = modclass.load_model("recovernet").recover(sent + noise(8192).reshape(8, 1024))
    assert np.mean(np.abs(restored - sent) ** 2) < 0.25
    with pytest.raises(modclass.ModclassError, match="restores no waveform"):
        model.recover(noise(64)[None])
