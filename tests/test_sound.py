"""FLAC, Ogg and MP3."""

import struct

import numpy as np
import pytest
import soundfile
from gnuradio import modclass
from harness import command, records
from test_formats import IQ, RAILS, audio, read

KINDS = [("a.flac", "PCM_16"), ("a.flac", "PCM_24"), ("a.ogg", "VORBIS"), ("a.opus", "OPUS"), ("a.MP3", None)]
LONG = np.tile(RAILS, (3, 1))


def write(path, frames, subtype=None):
    soundfile.write(path, frames, 48_000, subtype, format="OGG" if path.suffix == ".opus" else None)
    return path


@pytest.mark.parametrize(("name", "subtype"), KINDS)
def test_iq_read_in_chunks_is_what_libsndfile_reads_at_once(tmp_path, name, subtype):
    path = write(tmp_path / name, LONG, subtype)
    expected = soundfile.read(path, dtype="float32")[0].view(np.complex64).ravel()
    for given in {}, {"sample_type": "cs16"}:
        iq, tuning, notes = read(path, **given)
        np.testing.assert_allclose(iq, expected, atol=1e-6)
        assert (tuning, notes) == (modclass.Tuning(48_000), [])
    np.testing.assert_allclose(modclass.open_recording(path).excerpt(150_000, 99), expected[150_000:150_099], atol=1e-3)


def test_flac_is_known_by_its_header_and_takes_its_frequency_from_its_name(tmp_path):
    path = write(tmp_path / "a.flac", RAILS, "PCM_24").rename(tmp_path / "baseband_7100000Hz_12-04-05_02-03-2024.cs16")
    iq, tuning, _ = read(path)
    np.testing.assert_allclose(iq, IQ, atol=1e-6)
    assert tuning == modclass.Tuning(48_000, 7.1e6)


def test_flac_is_not_read_as_raw_bytes_when_a_format_is_given(tmp_path):
    np.testing.assert_allclose(read(write(tmp_path / "a.flac", RAILS, "PCM_24"), sample_type="cs16")[0], IQ, atol=1e-6)


def test_a_receivers_audio_gives_the_same_signal_in_each_format(tmp_path):
    stereo = np.tile(audio()[:, None], 2)
    files = [write(tmp_path / name, stereo) for name in ("a.flac", "a.mp3")] + [write(tmp_path / "a.ogg", audio())]
    found = [each for each in records(command("classify", *files, "--json")[0]) if each["label"] == "BPSK"]
    assert [each["file"] for each in found] == list(map(str, files))
    assert [each["carrier_offset_hz"] for each in found] == pytest.approx([6000] * 3, abs=15)


@pytest.mark.parametrize(("name", "gain"), [("a.wav", 1), ("a.flac", 1), ("a.mp3", 0.7), ("a.ogg", 0), ("a.opus", 1)])
def test_audio_in_two_channels_is_real_though_the_squelch_is_mostly_closed(tmp_path, name, gain):
    sound = np.r_[np.zeros(140_000), audio()[:20_000], np.zeros(200_000)]
    assert read(write(tmp_path / name, np.c_[sound, gain * sound], "OPUS" if "opus" in name else None))[1].is_real


@pytest.mark.parametrize("name", ["a.flac", "a.mp3"])
def test_a_file_that_was_cut_off_is_read_as_far_as_it_goes(tmp_path, name):
    whole = read(path := write(tmp_path / name, LONG))[0]
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    iq, _, (note,) = read(path)
    assert len(iq) == modclass.open_recording(path).sample_count == pytest.approx(len(whole) / 2, rel=0.1)
    assert np.array_equal(iq, whole[: len(iq)])
    assert "cut off" in note


def with_a_hole(path):
    data = bytearray(write(path, LONG).read_bytes())
    data[len(data) // 2 : len(data) // 2 + 2000] = bytes(2000)
    path.write_bytes(data)
    return path


def test_damage_in_the_middle_is_told_and_never_ends_a_file_unseen(tmp_path):
    iq, _, (note,) = read(with_a_hole(tmp_path / "a.ogg"))
    assert (len(iq), "damaged" in note) == (pytest.approx(len(LONG), rel=0.2), True)
    for name in "a.flac", "a.mp3":
        with pytest.raises(modclass.ModclassError, match="it is damaged"):
            read(with_a_hole(tmp_path / name))


def test_flac_that_was_written_to_a_pipe_gives_no_length(tmp_path):
    data = bytearray((path := write(tmp_path / "a.flac", RAILS)).read_bytes())
    data[22:42] = bytes(20)  # The count of samples, and their MD5.
    path.write_bytes(data)
    iq, _, notes = read(path)
    np.testing.assert_allclose(iq, IQ, atol=1e-4)
    assert notes == []


@pytest.mark.parametrize("suffix", [".ogg", ".mp3", ".flac"])
def test_a_file_of_which_libsndfile_would_drop_the_rest_is_refused(tmp_path, suffix):
    parts = [write(tmp_path / f"{name}{suffix}", RAILS).read_bytes() for name in "ab"]
    (path := tmp_path / f"joined{suffix}").write_bytes(b"".join(parts))
    with pytest.raises(modclass.ModclassError, match=r"only its first 5\d%.*joined from several files"):
        read(path)


def test_a_short_file_that_was_joined_to_a_long_one_is_not_dropped_unseen(tmp_path):
    long, short = (
        write(tmp_path / "a.mp3", frames).read_bytes() for frames in (np.tile(RAILS, (40, 1)), RAILS[:12_000])
    )
    (path := tmp_path / "joined.mp3").write_bytes(long + short)
    with pytest.raises(modclass.ModclassError, match=r"only its first 99%.*joined from several files"):
        read(path)


def silent_mp3_frame(kilobits, is_padded=False):
    """MPEG-1 layer III in one channel at 44.1 kHz, which holds 1152 samples."""
    index = [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320].index(kilobits) + 1
    return bytes([0xFF, 0xFB, index << 4 | is_padded << 1, 0xC0]).ljust(144_000 * kilobits // 44_100 + is_padded, b"\0")


def id3v2_tag(size):
    return b"ID3\3\0\0" + bytes(size >> shift & 0x7F for shift in (21, 14, 7, 0)) + bytes(size)


def ape_tag(size):
    item = struct.pack("<II", size, 2) + b"Cover Art (Front)\0" + bytes(size)
    header, footer = (b"APETAGEX" + struct.pack("<4I8x", 2000, len(item) + 32, 1, flags << 29) for flags in (5, 4))
    return header + item + footer


ID3V1_TAG = b"TAG".ljust(128, b"\0")


@pytest.mark.parametrize(("before", "after"), [(b"", b""), (id3v2_tag(50_000), ID3V1_TAG)], ids=["bare", "tagged"])
@pytest.mark.parametrize("first", [(32, True), (32, False), (320, False)], ids=["padded", "unpadded", "varying"])
def test_an_mp3_that_gives_no_length_is_read_to_its_end(tmp_path, capfd, first, before, after):
    rest = b"".join(silent_mp3_frame(32, number % 2) for number in range(999))
    (path := tmp_path / "a.mp3").write_bytes(before + silent_mp3_frame(*first) + rest + after)
    iq, _, notes = read(path)
    assert (len(iq), "cut off" in str(notes), capfd.readouterr().err) == (1000 * 1152, False, "")


def test_an_mp3_that_has_lost_its_length_keeps_its_sound(tmp_path):
    whole = read(path := write(tmp_path / "a.mp3", LONG))[0]
    path.write_bytes(path.read_bytes().replace(b"Xing", bytes(4), 1))
    delay = 1152 + 576 + 529  # The frame that held the length, the encoder's, and the decoder's.
    np.testing.assert_allclose(read(path)[0][delay : delay + len(whole)], whole, atol=1e-6)
    np.testing.assert_allclose(
        modclass.open_recording(path).excerpt(delay + 99_000, 99), whole[99_000:99_099], atol=1e-3
    )


@pytest.mark.parametrize("after", [ID3V1_TAG, ape_tag(50_000), ape_tag(50_000) + ID3V1_TAG], ids=["ID3", "APE", "both"])
def test_tags_after_an_mp3s_last_frame_are_not_taken_for_lost_sound(tmp_path, after):
    path = write(tmp_path / "a.mp3", RAILS)
    path.write_bytes(path.read_bytes() + after)
    iq, _, notes = read(path)
    assert (len(iq), notes) == (len(RAILS), [])
