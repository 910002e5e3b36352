"""Demodulation through the command, the block and `explain`."""

import numpy as np
import pmt
import pytest
import transmitters
from demodulating import narrow_fm, text_of
from gnuradio import blocks, gr, modclass
from harness import command, records, run, source, stored
from links import bit_errors, link
from modulators import received
from reference import RATE, audio, noise, on_air, tone


def test_the_command_gives_what_the_library_does_from_a_pipe_too(model):
    iq = on_air(100_000, ("QPSK", 10_000, 60_000, -0.3, 16), ("2FSK", 30_000, 40_000, 0.1, 20))
    output, _ = command("demodulate", "-", "--format", "cf32", "--rate", "1M", "--json", stdin=iq.tobytes())
    found = {signal.id: modclass.demodulate(iq, signal) for signal in modclass.classify(iq, RATE, model=model)}
    assert {each["id"]: each["bits"] for each in records(output)} == {
        key: text_of(each.bits) for key, each in found.items()
    }
    assert [len(each["soft"]) for each in records(output)] == pytest.approx([3750, 2000], rel=0.02)


def through_the_block(iq, block):
    flowgraph, sound, symbols, bits = (
        gr.top_block(),
        blocks.vector_sink_f(),
        blocks.message_debug(),
        blocks.message_debug(),
    )
    flowgraph.connect(source(iq), block, sound)
    flowgraph.msg_connect(block, "symbols", symbols, "store")
    flowgraph.msg_connect(block, "bits", bits, "store")
    run(flowgraph)
    return np.array(sound.data()), stored(symbols), stored(bits)


@pytest.mark.parametrize(
    ("settings", "played"),
    [({}, [0, 1]), ({"labels": "FM"}, [1]), ({"center_freq": 1e8, "frequency": 1e8 - 12_000}, [0])],
)
def test_the_block_plays_the_wanted_voices_in_their_places(model, settings, played):
    """AM in the second and third seconds, and FM in the fifth and sixth."""
    messages, expected = [audio(96_000, 2500 / 48_000, seed) / 3 for seed in (0, 1)], np.zeros((7, 48_000))
    iq = noise(expected.size, level=0.02)
    iq[48_000:144_000] += (1 + 0.8 * messages[0]) * tone(96_000, -0.25)
    iq[192_000:288_000] += narrow_fm(1.5 * messages[1]) * tone(96_000, 0.2)
    heard, *_ = through_the_block(iq, modclass.auto_demodulator(48_000, model=model, **settings))
    assert len(heard) == len(iq)
    for number, first in enumerate((48_000, 192_000)):
        part = heard[first : first + 96_000]
        assert np.corrcoef(part, messages[number])[0, 1] > 0.95 if number in played else not part.any()
    assert not heard[:40_000].any()
    assert heard[150_000:186_000].std() < 0.1 > heard[294_000:].std()  # No blast of noise as a carrier drops.


def test_the_blocks_pdus_join_into_the_symbols_that_were_sent(model):
    sent = link("QPSK", 12_000, 14, seed=3)
    _, symbols, bits = through_the_block(sent.iq, modclass.auto_demodulator(24_000, "psk", model=model))
    assert len(symbols) > 2
    assert pmt.to_python(pmt.car(symbols[0]))["label"] == "QPSK"
    soft, bits = (np.concatenate([pmt.to_python(pmt.cdr(pdu)) for pdu in each]) for each in (symbols, bits))
    assert bit_errors(sent, modclass.Demodulated("QPSK", soft, bits=bits))[0] == 0


def test_the_block_takes_a_systems_name_and_its_symbols_hold_the_sync_word(model):
    sent, rate = transmitters.OWN["DMR", "base station"](np.random.default_rng(1))
    iq = received(sent)
    assert not through_the_block(iq, modclass.auto_demodulator(rate, "P25", model=model))[1]
    pdus = through_the_block(iq, modclass.auto_demodulator(rate, "DMR", model=model))[1]
    assert {pmt.to_python(pmt.car(pdu))["system"] for pdu in pdus} == {"DMR"}
    signs = text_of((np.concatenate([pmt.to_python(pmt.cdr(pdu)) for pdu in pdus]) < 0).astype(int))
    assert sum(signs.count(f"{word:048b}"[::2]) for word in (0x755FD7DF75F7, 0xDFF57D75DF5D)) > 3


def test_the_block_refuses_a_name_that_it_does_not_know():
    with pytest.raises(ValueError, match="'WFM'"):
        modclass.auto_demodulator(RATE, "FM,WFM")


@pytest.mark.parametrize(
    ("label", "title"),
    [("QPSK", "Constellation"), ("2FSK", "Eye"), ("OOK", "Pulses"), ("FM", "Audio"), ("OFDM", "Spectrogram")],
)
@pytest.mark.parametrize("rate", [RATE, None])
def test_explain_draws_what_fits_the_modulation(model, label, title, rate):
    from gnuradio.modclass.analysis.pipeline import single_out
    from gnuradio.modclass.presentation.plots.demodulated import draw_demodulated
    from matplotlib.figure import Figure

    iq = on_air(60_000, (label, 10_000, 40_000, 0.1, 20))
    axes = Figure().subplots()
    draw_demodulated(axes, *single_out(modclass.Pipeline(model).run([iq], modclass.Tuning(rate)), None))
    assert axes.get_title().startswith(title)
