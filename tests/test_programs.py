"""Recordings of SDRangel, PortaPack and SatDump, laid out as each program's source writes them."""

import json
import struct
import zlib

import numpy as np
import pytest
import pyzstd
import sigmf
import soundfile
from gnuradio import modclass
from harness import command, finals, records, results
from test_formats import IQ, NOON, PCM, RAILS, chunk, read, wave

SATDUMP = "2024-03-02_12-04-05_6000000SPS_1701300000Hz"
SETTINGS = "center_frequency=5800000000\r\nsample_rate=500000\r\nlatitude=51.5000000\r\n"


def integers(bits, rails=RAILS):
    return np.round(rails * 2.0 ** (bits - 1)).astype({8: "i1", 16: "<i2", 24: "<i4"}[bits]).tobytes()


def sdriq(samples, bits=24, start=1000 * int(NOON) + 250):
    header = struct.pack("<IQQII", 2_000_000, 10_489_750_000, start, bits, 0)
    return header + struct.pack("<I", zlib.crc32(header)) + samples


@pytest.mark.parametrize("name", ["a.sdriq", "renamed.cs16"])
@pytest.mark.parametrize(("bits", "start", "seconds"), [(16, NOON, NOON), (24, 1000 * NOON + 250, NOON + 0.25)])
def test_sdriq(tmp_path, name, bits, start, seconds):
    (tmp_path / name).write_bytes(sdriq(integers(bits), bits, int(start)))
    iq, tuning, notes = read(tmp_path / name)
    np.testing.assert_allclose(iq, IQ, atol=2.0 ** (1 - bits))
    assert (tuning, notes) == (modclass.Tuning(2e6, 10_489_750_000, seconds), [])


def test_an_sdriq_header_with_a_wrong_crc_is_not_believed(tmp_path):
    (tmp_path / "a.sdriq").write_bytes(b"\1" + sdriq(integers(24))[1:])
    with pytest.raises(modclass.ModclassError, match="header is damaged"):
        read(tmp_path / "a.sdriq")


def write_sdrangels_sigmf(base, samples, datatype, rx_bits, captures):
    fields = {"core:datatype": datatype, "core:sample_rate": 1e6, "core:version": "0.0.2"}
    fields |= {"sdrangel:version": "7.22.0", "sdrangel:rx_bits": rx_bits}
    base.with_suffix(".sigmf-meta").write_text(json.dumps({"global": fields, "captures": captures, "annotations": []}))
    base.with_suffix(".sigmf-data").write_bytes(samples)


@pytest.mark.parametrize(
    ("datatype", "rx_bits", "bits"), [("ci32_le", 24, 24), ("ci32_le", 16, 24), ("ci16_le", 24, 16), ("ci8_le", 24, 8)]
)
def test_sdrangels_sigmf_has_24_bits_in_32_whatever_its_build(tmp_path, datatype, rx_bits, bits):
    write_sdrangels_sigmf(tmp_path / "a", integers(bits), datatype, rx_bits, [{}])
    np.testing.assert_allclose(read(tmp_path / "a")[0], IQ, atol=2.0 ** (1 - bits))


def test_each_of_sdrangels_captures_has_its_own_rate(tmp_path):
    captures = [{"sdrangel:sample_rate": 1_000_000}, {"core:sample_start": len(IQ), "sdrangel:sample_rate": 500_000}]
    write_sdrangels_sigmf(tmp_path / "a", integers(24) * 2, "ci32_le", 24, captures)
    first, second = records(command("classify", tmp_path / "a", "--json")[0])
    assert (first["symbol_rate_hz"], second["symbol_rate_hz"]) == pytest.approx((100e3, 50e3), rel=0.01)
    assert (first["offset_hz"], second["offset_hz"]) == pytest.approx((200e3, 100e3), rel=0.02)


def test_a_rate_that_is_given_stays_in_annotated_sdrangel_metadata(tmp_path):
    write_sdrangels_sigmf(tmp_path / "a", integers(24), "ci32_le", 24, [{"sdrangel:sample_rate": 1_000_000}])
    command("classify", tmp_path / "a", "--rate", "2M", "--annotate", tmp_path / "a.sigmf-meta")
    assert read(tmp_path / "a")[1].sample_rate == 2e6


def sdrangels_wav(center):
    """Begun at 13:04 on a clock that is an hour ahead of UTC."""
    auxi = struct.pack("<8H16x2I28x96x", 2024, 3, 6, 2, 13, 4, 5, 250, center % 2**32, 48_000)
    return wave(chunk(b"auxi", auxi), chunk(b"data", PCM))


@pytest.mark.parametrize(
    ("name", "seconds"),
    [("a_2024-03-02T12_04_05_250.wav", NOON + 0.25), ("a.2024-03-02T12_04_05_250.wav", NOON + 0.25), ("a.wav", None)],
)
def test_sdrangels_local_time_is_not_taken_for_utc(tmp_path, name, seconds):
    (tmp_path / name).write_bytes(sdrangels_wav(145_800_000))
    assert read(tmp_path / name)[1] == modclass.Tuning(48_000, 145.8e6, seconds)


@pytest.mark.parametrize(
    ("name", "center"),
    [("fpv_5.8GHz.wav", 5_805_000_000), ("a_10489750kHz.wav", 10_489_750_000), ("a_1510MHz.wav", 1_510_032_704)],
)
def test_a_name_tells_how_often_the_frequency_wrapped(tmp_path, name, center):
    (tmp_path / name).write_bytes(sdrangels_wav(center))
    _, tuning, notes = read(tmp_path / name)
    assert (tuning.center_hz, notes) == (center, [])


def test_a_frequency_that_may_have_wrapped_is_said_to(tmp_path):
    (path := tmp_path / "a_9GHz.wav").write_bytes(sdrangels_wav(5_805_000_000))
    _, tuning, (note,) = read(path)
    assert (tuning.center_hz, "above 4.29 GHz" in note) == (1_510_032_704, True)
    assert read(path, center_hz=5.805e9)[2] == []


@pytest.mark.parametrize(
    ("samples", "settings", "encoding"),
    [("a.C16", "a.TXT", "ascii"), ("a.C8", "a.TXT", "utf-8-sig"), ("a.c16", "a.txt", "utf-16")],
)
def test_portapack(tmp_path, samples, settings, encoding):
    bits = int(samples[3:])
    (tmp_path / samples).write_bytes(integers(bits))
    (tmp_path / settings).write_bytes(SETTINGS.encode(encoding))
    for name in samples, settings:
        iq, tuning, notes = read(tmp_path / name)
        np.testing.assert_allclose(iq, IQ, atol=2.0 ** (1 - bits))
        assert (tuning, notes) == (modclass.Tuning(500e3, 5.8e9), [])


def test_portapack_with_its_settings_missing_or_wrong(tmp_path):
    (tmp_path / "a.C16").write_bytes(PCM)
    assert "pass --rate" in read(tmp_path / "a.C16")[2][0]
    (tmp_path / "a.TXT").write_text("sample_rate=fast")
    with pytest.raises(modclass.ModclassError, match=r"in a\.TXT, 'fast' is not a number"):
        read(tmp_path / "a.C16")


@pytest.mark.parametrize(
    ("name", "samples"),
    [
        (f"{SATDUMP}.f32", RAILS.tobytes()),
        (f"{SATDUMP}.s16", integers(16)),
        (f"{SATDUMP}.s8", integers(8)),
        ("sigdigger_20240302_120405Z_6000000_1701300000_float32_iq.raw", RAILS.tobytes()),
        ("a.cs16_1701.3MHz_6Msps.bin", integers(16)),
    ],
    ids=range(5),
)
def test_a_name_gives_the_sample_type(tmp_path, name, samples):
    (tmp_path / name).write_bytes(samples)
    iq, tuning, _ = read(tmp_path / name)
    np.testing.assert_allclose(iq, IQ, atol=1 / 128)
    assert (tuning.sample_rate, tuning.center_hz) == (6e6, 1701.3e6)


@pytest.mark.parametrize("name", ["g001_433.92M_250k.am.s16", "a.f32", "from_cu8_433.92M_250k.f32", "was_cu8.bin"])
def test_a_suffix_that_programs_use_in_two_ways_gives_no_type(tmp_path, name):
    (tmp_path / name).write_bytes(PCM)
    with pytest.raises(modclass.ModclassError, match="pass --format"):
        read(tmp_path / name)


def ziq(samples, bits, is_compressed=True):
    """SatDump compresses each buffer by itself."""
    if is_compressed:
        checked = {pyzstd.CParameter.checksumFlag: 1}
        samples = b"".join(pyzstd.compress(samples[at : at + 8192], checked) for at in range(0, len(samples), 8192))
    return b"ZIQ_" + struct.pack("<?BQQ", is_compressed, bits, 3_000_000, 2) + b"{}" + samples


@pytest.mark.parametrize("is_compressed", [False, True])
@pytest.mark.parametrize("bits", [8, 16, 32])
def test_ziq(tmp_path, bits, is_compressed):
    samples = RAILS.tobytes() if bits == 32 else integers(bits)
    (path := tmp_path / f"{SATDUMP}.ziq").write_bytes(ziq(samples, bits, is_compressed))
    iq, tuning, _ = read(path)
    np.testing.assert_allclose(iq, IQ, atol=1 / 128)
    assert tuning == modclass.Tuning(3e6, 1701.3e6, NOON)
    assert np.array_equal(modclass.open_recording(path).excerpt(50_000, 100), iq[50_000:50_100])


def test_a_ziq_file_that_was_cut_off_is_read_as_far_as_it_goes(tmp_path):
    (tmp_path / "a.ziq").write_bytes(ziq(RAILS.tobytes(), 32)[:-100])
    iq, _, (note,) = read(tmp_path / "a.ziq")
    assert np.array_equal(iq, IQ[: len(IQ) // 1024 * 1024])
    assert "cut off" in note


def test_each_programs_file_is_annotated_and_played(tmp_path):
    (tmp_path / "a.sdriq").write_bytes(sdriq(integers(24)))
    (tmp_path / "b.C16").write_bytes(PCM)
    (tmp_path / "b.TXT").write_text(SETTINGS)
    (tmp_path / "c.ziq").write_bytes(ziq(PCM, 16))
    soundfile.write(tmp_path / "d.flac", RAILS, 48_000)
    command("classify", *sorted(tmp_path.iterdir()), "--annotate", tmp_path / "out")
    for name, rate in ("a.sdriq", 2e6), ("b.C16", 500e3), ("c.ziq", 3e6), ("d.flac", 48e3):
        written = sigmf.fromfile(tmp_path / "out" / f"{name[0]}.sigmf-meta")
        np.testing.assert_allclose(written.read_samples(), IQ, atol=1e-4)
        assert [each["core:label"] for each in written.get_annotations()] == ["QPSK"]
        (played,) = finals(results(modclass.recording_source(tmp_path / name), modclass.monitor(1)))
        assert played.symbol_rate_hz == pytest.approx(rate / 10, rel=0.01)
