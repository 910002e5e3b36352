"""The measurements that only one kind of signal has, against transmitters whose settings are known."""

import numpy as np
import pytest
import transmitters
from gnuradio import modclass
from gnuradio.modclass.signals import energy
from modulators import bursts, fsk, ofdm, psk, qpsk_grid, received, swung, two_tones
from reference import audio


@pytest.fixture
def rng():
    return np.random.default_rng(1)


@pytest.fixture
def details(model):
    def measure(iq, rate):
        return max(modclass.classify(received(iq), rate, model=model), key=energy).details

    return measure


@pytest.mark.parametrize(("size", "used", "prefix"), [(128, 53, 32), (512, 300, 36), (1024, 400, 64)])
def test_ofdm_gives_its_spacing_and_prefix(size, used, prefix, details, rng):
    found = details(ofdm(qpsk_grid(rng, 60_000 // size, used), size, prefix), 1e6)
    assert found["subcarrier_spacing_hz"] == pytest.approx(1e6 / size, rel=0.003)
    assert found["cyclic_prefix_s"] == pytest.approx(prefix / 1e6, rel=0.05)


@pytest.mark.parametrize("factor", [7, 9, 11])
def test_lora_gives_its_spreading_factor_at_any_bandwidth(factor, details, rng):
    found = details(transmitters.lora(rng, factor)[0], 4 * 83e3)
    assert found["chirp_rate_hz_per_s"] == pytest.approx(83e3**2 / 2**factor, rel=0.01)
    assert found["spreading_factor"] == factor


def test_a_sweep_gives_its_rate_and_direction_and_no_spreading_factor(details):
    found = details(swung(50e3 - 100e3 * (np.arange(60_000) / 1500 % 1), 500e3), 500e3)
    assert found == {"chirp_rate_hz_per_s": pytest.approx(-100e3 / 3e-3, rel=0.01)}


@pytest.mark.parametrize(("tones", "spacing"), [(2, 1500), (4, 1000)])
def test_fsk_gives_its_index_and_spacing(tones, spacing, details, rng):
    found = details(*fsk(rng.integers(tones, size=1500) - (tones - 1) / 2, 1000, spacing, 2, 20))
    assert found["tone_spacing_hz"] == pytest.approx(spacing, rel=0.04)
    assert found["modulation_index"] == pytest.approx(spacing / 1000, rel=0.04)


@pytest.mark.parametrize("roll_off", [0.2, 0.35, 0.6])
def test_psk_gives_its_roll_off(roll_off, details, rng):
    assert details(*psk(rng.integers(4, size=8000) / 4, 1e5, roll_off))["roll_off"] == pytest.approx(
        roll_off, abs=0.051
    )


def test_only_regular_bursts_have_a_period(details, rng):
    packets = [two_tones(rng.integers(2, size=300), 1e4, 5e3) for _ in range(7)]
    assert details(*bursts(packets, 9000))["burst_period_s"] == pytest.approx(9000 / 8e4, rel=0.005)
    uneven = [
        np.pad(iq, (0, gap)) for (iq, _), gap in zip(packets, (4000, 9000, 5500, 12000, 7000, 15000, 0), strict=True)
    ]
    assert "burst_period_s" not in details(np.concatenate(uneven), 8e4)


def test_ook_gives_its_line_code(details, rng):
    chips = np.where(rng.integers(2, size=(200, 1)), [1, 1, 1, 0], [1, 0, 0, 0])
    assert details(chips.ravel().repeat(25) + 0j, 250e3)["line_code"] == "PWM"


def over(tone_hz, seed):
    sound = 1200 * audio(48_000, 3000 / 48e3, seed)
    return swung(sound + 400 * np.sin(2 * np.pi * tone_hz * np.arange(len(sound)) / 48e3), 48e3), 48e3


def test_each_over_on_a_channel_has_its_own_ctcss_tone(model):
    iq, rate = bursts([over(88.5, 1), over(0, 2), over(162.2, 3)], 144_000)
    found = modclass.classify(received(iq), rate, model=model)
    assert [signal.details.get("ctcss_hz") for signal in found if signal.label == "FM"] == [88.5, None, 162.2]


def test_a_broadcast_gives_its_pilot_and_rds(details, rng):
    assert details(*transmitters.multiplex(rng)) == pytest.approx(
        {"stereo_pilot_hz": 19e3, "rds_subcarrier_hz": 57e3}, abs=5
    )
    assert details(swung(20e3 * audio(100_000, 15e3 / 456e3, 1), 456e3), 456e3) == {}


def test_afsk_is_found_inside_fm(details, rng):
    tones = swung(np.where(rng.integers(2, size=1200), 1200, 2200).repeat(40), 48e3).real
    found = details(swung(3000 * tones, 48e3), 48e3)
    assert found["subcarrier_label"] == "2FSK"
    measured = [found[f"subcarrier_{name}"] for name in ("hz", "symbol_rate_hz", "tone_spacing_hz")]
    assert measured == pytest.approx([1700, 1200, 1000], rel=0.03)


def test_apt_gives_its_subcarrier(details, rng):
    assert details(*transmitters.apt(rng))["subcarrier_hz"] == pytest.approx(2400, abs=5)
