"""Each entry against a transmitter that does not know the catalogue, and the chance of a false match."""

import csv
import math

import numpy as np
import pytest
import transmitters
from gnuradio import modclass
from gnuradio.modclass import modclass_python as native
from gnuradio.modclass.analysis.clocks import Clock
from gnuradio.modclass.analysis.details import details_of
from gnuradio.modclass.analysis.details.inside import carried_details
from gnuradio.modclass.analysis.identification import Identifier
from gnuradio.modclass.analysis.measurements import Reading
from gnuradio.modclass.signals import energy
from gnuradio.modclass.systems.candidates import Candidate, Parameters, rates_to_try
from gnuradio.modclass.systems.chance import CONFIRMING, binomial_strength, joint_strength
from gnuradio.modclass.systems.digits import Digits
from gnuradio.modclass.systems.lines import strongest_line
from gnuradio.modclass.systems.loading import load_catalogue
from gnuradio.modclass.systems.matchers.base import SymbolMatcher
from gnuradio.modclass.systems.matches import strongest_chain
from gnuradio.modclass.systems.notation import parse_word
from gnuradio.modclass.systems.reception import Reception
from gnuradio.modclass.systems.search import Search
from modulators import bits, bursts, c4fm, dibits, framed, hdlc, on_fm, received, swung, two_tones
from other_transmitters import OTHERS
from reference import noise
from scipy import stats
from transmitters import OWN

CATALOGUE = load_catalogue()
SYMBOL_MODES = [mode for system in CATALOGUE for mode in system.modes if isinstance(mode.matcher, SymbolMatcher)]


def heard(transmission, model, snr_db=22, **settings):
    iq, rate = transmission
    return modclass.classify(received(iq, snr_db), rate, model=model, **settings)


def strongest(transmission, model, **settings):
    return max(heard(transmission, model, **settings), key=energy)


def test_every_entry_has_a_transmitter_and_a_source():
    assert {system.name for system in CATALOGUE} == {name for name, _ in OWN | OTHERS}
    assert all(system.sources for system in CATALOGUE)


@pytest.mark.parametrize(("name", "variant"), list(OWN | OTHERS))
def test_a_system_is_confirmed_in_either_spectral_sense(name, variant, model, tmp_path):
    iq, rate = (
        OWN[name, variant](np.random.default_rng(1)) if (name, variant) in OWN else OTHERS[name, variant](tmp_path)
    )
    for sense in (iq, iq.conj()):
        found = heard((sense, rate), model)
        best = max(found, key=energy)
        assert (best.system, best.likely_systems) == (name, [])
        assert best.system_evidence
        assert {signal.system for signal in found} <= {name, None}


def test_real_recordings_are_named_and_never_wrongly(real_recordings, model):
    rows = [row for row in csv.DictReader((real_recordings / "index.csv").open()) if row.get("system", "?") != "?"]
    named = []
    for row in (row for row in rows if row["system"] and row["system"][0] != "("):
        recording = modclass.open_recording(str(real_recordings / f"{row['name']}.sigmf-meta"))
        segment = recording.stretches[0]
        records = modclass.Pipeline(model).run(recording.chunks(segment), segment.tuning)
        systems = {signal.system for signal, _ in records} - {None}
        assert systems <= {row["system"]}, row["name"]
        named.append(bool(systems))
    assert np.mean(named) >= 0.9


def test_parameters_alone_make_a_system_likely_and_the_frequency_ranks_them(model):
    voice = c4fm(np.random.default_rng(2).integers(4, size=4000), 4800, 648)
    amateur, business = (strongest(voice, model, center_hz=hertz) for hertz in (145e6, 460e6))
    assert (business.system, business.system_evidence) == (None, None)
    assert set(business.likely_systems[:3]) == {"DMR", "NXDN", "P25"}
    assert "M17" in amateur.likely_systems


def test_a_frequency_forbids_nothing(model):
    assert strongest(transmitters.ais(np.random.default_rng(3)), model, center_hz=2.4e9).system == "AIS"


def test_without_a_sample_rate_no_system_is_named(model):
    found = modclass.classify(received(transmitters.tetra(np.random.default_rng(4))[0]), model=model)
    assert found and not any(signal.system or signal.likely_systems for signal in found)


def test_a_short_word_at_another_spacing_confirms_nothing(model):
    symbols = framed(np.random.default_rng(5), dibits("0xCDF59"), 200, 16, 4)
    assert strongest(c4fm(symbols, 2400, 350), model).system is None


def test_a_wrong_checksum_confirms_nothing(model):
    message = np.r_[[0, 1] * 12, hdlc(bytes(range(40, 61))), [0] * 4]
    message[42] ^= 1
    assert strongest(two_tones(np.cumsum(1 - message) % 2, 9600, 2400, 0.4), model).system is None


def test_call_signs_confirm_a_packet_whose_checksum_is_spoilt(model):
    def system_of(addresses):
        message = np.r_[bits("0x" + "7E" * 20), hdlc([*addresses, *range(32, 127)])]
        message[500] ^= 1
        tones = swung(np.where(np.cumsum(1 - message) % 2, 1200, 2200).repeat(40), 48e3).real
        return strongest(on_fm(tones, 48e3), model).system

    assert system_of(2 * each for each in b"APRS  0N0CALL0") == "AX.25"
    assert system_of(b"another format") is None


def test_a_frame_that_is_sent_again_proves_no_more(model):
    frame = two_tones(transmitters.z_wave_with_parity(np.random.default_rng(6)), 40e3, 20e3, 1)
    found = heard(bursts([frame] * 8, 6000), model)
    assert len(found) >= 8 and not any(signal.system for signal in found)


def test_a_plain_sweep_at_the_rate_of_lora_is_not_lora(model):
    sweeps = strongest((transmitters.lora_chirps([0] * 40, 8), 500e3), model)
    assert (sweeps.system, sweeps.likely_systems) == (None, ["LoRa"])


@pytest.mark.parametrize(("word", "system", "most"), [("0xAAAAE98A", "DECT", 6), ("0xAAAA0F33", None, 30)])
def test_an_emitter_is_not_searched_for_every_burst(word, system, most, model, monkeypatch):
    searches, examine, rng = [], Identifier.examine, np.random.default_rng(7)
    monkeypatch.setattr(Identifier, "examine", lambda *arguments: searches.append(examine(*arguments)))
    slots = [two_tones(np.r_[bits(word), rng.integers(2, size=392)], 1152e3, 288e3, sps=3) for _ in range(70)]
    found = heard(bursts(slots, 11520 * 3), model)
    assert [signal.system for signal in found] == [system] * 70
    assert len(searches) <= most


def test_a_word_is_read_as_it_is_written():
    assert parse_word("0x1B 3.*2", 4).tolist() == [0, 1, 2, 3, 3, -1, 3, -1]


@pytest.mark.parametrize(
    ("successes", "trials", "chance"), [(24, 24, 0.25), (19, 24, 0.3), (90, 127, 0.5), (9, 40, 0.02)]
)
def test_the_binomial_strength_is_a_tight_bound(successes, trials, chance):
    exact = -stats.binom.logsf(successes - 1, trials, chance)
    assert exact - 0.1 < binomial_strength(successes, trials, chance) <= exact + 1e-9


def test_strengths_add_up_by_fishers_method():
    chances = [1e-3, 0.02, 1e-5]
    joint = stats.combine_pvalues(chances, "fisher")[1]
    assert joint_strength(-sum(map(math.log, chances)), 3) == pytest.approx(-math.log(joint))


def strength_in(values, mode):
    matches = mode.matcher.find(Digits(values, np.arange(len(values)) / 1e4, 1e4, mode.alphabet))
    return strongest_chain(sorted(matches, key=lambda match: match.time), 1).strength if matches else 0


def test_random_symbols_reach_each_chance_no_more_often_than_it_says():
    rng = np.random.default_rng(8)
    strengths = np.array(
        [strength_in(rng.integers(mode.alphabet.base, size=1500), mode) for mode in SYMBOL_MODES for _ in range(120)]
    )
    assert (strengths > math.log(10)).any()
    for chance in (1e-1, 1e-2, 1e-3, 1e-4):
        assert (strengths > -math.log(chance)).sum() <= stats.poisson.isf(0.01, chance * len(strengths))


def test_symbols_that_idle_or_change_slowly_confirm_nothing():
    rng = np.random.default_rng(9)
    for mode in SYMBOL_MODES:
        base = mode.alphabet.base
        idling = [np.resize(rng.integers(base, size=period), 1500) for period in (1, 2, 3, 4, 6, 8, 12, 16, 24, 32)]
        slow = [rng.integers(base, size=1500).repeat(hold)[:1500] for hold in (2, 3, 4, 8)]
        outer = [np.array(mode.tones or (0, base - 1))[[0, -1]][rng.integers(2, size=1500)] for _ in range(4)]
        assert max(strength_in(values, mode) for values in idling + slow + outer) < CONFIRMING, mode


def test_noise_shows_a_line_no_more_often_than_its_strength_says():
    strengths = np.array([strongest_line(noise(2048, seed), 0.1, 0.11).strength for seed in range(1000)])
    assert 0 < (strengths > math.log(10)).sum() <= 120
    assert (strengths > math.log(1000)).sum() <= 4


def test_noise_shows_no_pilots():
    band = native.Band(0, 0.9, 10)
    pilots = next(system for system in CATALOGUE if system.name == "LTE").modes[0].matcher
    matches = [match for seed in range(30) for match in pilots.find(Reception(noise(8192, seed), band, 1.92e6))]
    assert max((match.strength for match in matches), default=0) < math.log(3000)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("count", [64, 333, 4096])
def test_samples_that_hold_nothing_confirm_nothing_and_give_no_wild_detail(count, model):
    click = np.eye(1, count, count // 2, np.complex64)[0]
    for iq in (noise(count, 1, 1e-9), noise(count, 2, 1e6), click, 0 * click, 1 + 0 * click):
        for width in (0.05, 1):
            band = native.Band(0.01, width, 10)
            for system in CATALOGUE:
                for mode in system.modes:
                    reception = Reception(iq, band, math.sqrt(math.prod(mode.bandwidth_hz)) / width)
                    measured = Parameters(
                        mode.modulation, mode.labels, width * reception.rate, None, reception.rate / 9
                    )
                    sought = [Candidate(system, mode, rate) for rate in rates_to_try(mode, measured)]
                    assert not Search().run(reception, measured, sought), system.name
            reception, reading = Reception(iq, band, 48e3), Reading(Clock(0.7 * width * 48e3, 9))
            found = [details_of(reception, label, reading) for label in ("OFDM", "CHIRP", "OOK", "QPSK")]
            found += [carried_details(reception, label, model, {}) for label in ("FM", "AM")]
            assert all(isinstance(value, str) or math.isfinite(value) for each in found for value in each.values())
