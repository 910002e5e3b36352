import json
import signal
import struct
import subprocess
import time
from contextlib import closing

import pmt
import pytest
import zmq
from fake_usrp import FakeControls, FakeUsrp
from gnuradio import uhd
from gnuradio.modclass.errors import RadioError
from gnuradio.modclass.live.drivers import open_uhd
from gnuradio.modclass.live.radios import Radio, Settings, Tuner
from gnuradio.modclass.live.station import Station
from gnuradio.modclass.live.sweep import Sweep
from harness import COMMAND, TIMEOUT, command, finals, records, wait_until, without_network
from reference import RATE, modulated, on_air
from running import monitoring, seconds_of

STEADY = on_air(160_000, ("QPSK", 0, 160_000, 0.25, 16)).tobytes()


class Sender:
    """What GNU Radio's ZMQ PUSH Sink sends."""

    def __init__(self, socket, address):
        self.socket, self.options = socket, f"--zmq {address} --zmq-pull"
        socket.linger = 0
        socket.bind(address)

    def send(self, samples, tags=None):
        """Without `tags` there is no header, as when Pass Tags is off."""
        header = b"" if tags is None else struct.pack("=HBQQ", 0x5FF0, 1, 0, len(tags))
        for key, value in (tags or {}).items():
            header += bytes(8) + b"".join(pmt.serialize_str(pmt.to_pmt(each)) for each in (key, value, False))
        assert self.socket.poll(TIMEOUT * 1000, zmq.POLLOUT)
        self.socket.send(header + samples)


def apart_from_pauses(lines):
    return [line for line in lines if not line.endswith(("waiting", "coming"))]


@pytest.fixture
def sender(tmp_path):
    with zmq.Context() as context, closing(context.socket(zmq.PUSH)) as socket:
        yield Sender(socket, f"ipc://{tmp_path}/in")


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_zeromq_in_and_out_and_a_signal_flushes(tmp_path, ending):
    iq = on_air(160_000, ("QPSK", 0, 160_000, 0.25, 16))
    with (
        zmq.Context() as context,
        closing(context.socket(zmq.PUSH)) as sender,
        closing(context.socket(zmq.SUB)) as listener,
    ):
        sender.linger = 0
        sender.bind(f"ipc://{tmp_path}/in")
        listener.connect(f"ipc://{tmp_path}/out")
        listener.subscribe("")
        options = f"--zmq ipc://{tmp_path}/in --zmq-pull --rate 1M --freq 100M --json"
        options += f" --publish ipc://{tmp_path}/out --log log.sigmf-meta --extract iq"
        process = subprocess.Popen(
            [COMMAND, "monitor", *options.split()],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            cwd=tmp_path,
        )
        try:
            assert sender.poll(TIMEOUT * 1000, zmq.POLLOUT)
            for _ in range(6):  # More than a window, and too few to be shed on however slow a machine.
                sender.send(iq.tobytes())
            assert listener.poll(TIMEOUT * 1000)
            assert listener.recv_json(zmq.NOBLOCK)["center_hz"] == pytest.approx(100.25e6, abs=2e3)
            process.send_signal(ending)
            output, complaints = process.communicate(timeout=TIMEOUT)
        finally:
            process.kill()
    assert process.returncode == 0, complaints
    assert [(each["label"], each["final"]) for each in records(output)] == [("QPSK", False), ("QPSK", True)]
    assert "1 signals, 0 gaps, shed 0" in complaints
    assert len(json.loads((tmp_path / "log.sigmf-meta").read_text())["annotations"]) == 1
    assert len(list((tmp_path / "iq").glob("*.sigmf-data"))) == 1


@pytest.mark.parametrize(
    ("option", "good", "bad", "cure"),
    [("", None, {}, "add --zmq-tags"), ("--zmq-tags", {}, None, "leave out --zmq-tags")],
)
def test_a_zeromq_source_that_dies_is_one_line_after_what_was_heard(sender, tmp_path, option, good, bad, cure):
    with monitoring(f"{sender.options} --rate 1M {option}", tmp_path) as monitor:
        for _ in range(6):
            sender.send(STEADY, good)
        monitor.wait_until(lambda: monitor.records)
        sender.send(STEADY, bad)
        monitor.exits_with(1)
    (line,) = apart_from_pauses(monitor.complaints)
    assert cure in line
    assert [each["label"] for each in monitor.finals] == ["QPSK"]


def test_a_sender_that_pauses_is_reported_and_its_signals_are_ended_and_dated(sender, tmp_path):
    sent = []
    with monitoring(f"{sender.options} --rate 1M --freq 100M --ppm 100", tmp_path) as monitor:
        for turn in (1, 2):
            monitor.wait_until(lambda turn=turn: sum("waiting" in line for line in monitor.complaints) == turn)
            sent.append(time.time())
            sender.send(STEADY)
            monitor.wait_until(lambda turn=turn: len(monitor.finals) == turn)
        monitor.interrupt()
    assert "the sender has paused" in monitor.complaints[2]
    for found, when in zip(monitor.finals, sent, strict=True):
        assert found["clock"] == "computer"
        assert seconds_of(found["time"]) == pytest.approx(when - 0.16, abs=0.3)
        assert found["center_hz"] - found["offset_hz"] == pytest.approx(100.01e6)


@pytest.mark.parametrize(("tags", "warnings"), [({}, 1), ({"rx_rate": 1e6}, 0)])
def test_an_unknown_rate_is_told_unless_a_tag_gives_it(sender, tmp_path, tags, warnings):
    with monitoring(f"{sender.options} --zmq-tags", tmp_path) as monitor:
        sender.send(STEADY, tags)
        monitor.wait_until(lambda: monitor.finals)
        monitor.interrupt()
    assert sum("pass --rate" in line for line in monitor.complaints) == warnings
    assert seconds_of(monitor.finals[0]["time"]) == pytest.approx(time.time(), abs=30)


def test_the_command_says_when_the_detector_sheds(sender, tmp_path):
    with monitoring(f"{sender.options} --rate 1M", tmp_path) as monitor:
        monitor.wait_until(lambda: sender.send(STEADY) or "the detector cannot keep up" in str(monitor.complaints))
        monitor.interrupt()
    assert "shed 0 samples" not in monitor.complaints[-1]


def test_a_full_disk_under_extract_is_one_line_and_leaves_whole_files(sender, tmp_path):
    on_a_small_disk = 'mount -t tmpfs -o size=100k none iq || exit; "$@"; status=$?; cp -r iq kept; exit $status'
    prefix = [*without_network(), "--mount", "sh", "-c", on_a_small_disk, "sh"]
    (tmp_path / "iq").mkdir()
    if subprocess.run([*prefix, "rm", "-f", "nothing"], cwd=tmp_path).returncode:
        pytest.skip("cannot mount a small disk here")
    (tmp_path / "kept").rmdir()
    bursts = on_air(800_000, *(("QPSK", first, 20_000, 0.25, 16) for first in range(30_000, 780_000, 80_000)))
    with monitoring(f"{sender.options} --rate 250k --extract iq --duration 20", tmp_path, prefix) as monitor:
        sender.send(bursts.tobytes())
        monitor.exits_with(1)
    (line,) = apart_from_pauses(monitor.complaints)
    assert line.startswith("modclass: iq/signal-")
    assert line.endswith("No space left on device")
    assert len(monitor.finals) == 10
    kept = sorted((tmp_path / "kept").glob("*.sigmf-meta"))
    assert 0 < 2 * len(kept) == len(list((tmp_path / "kept").iterdir()))
    for path in kept:
        (annotation,) = json.loads(path.read_text())["annotations"]
        assert (
            path.with_suffix(".sigmf-data").stat().st_size
            >= 8 * (annotation["core:sample_start"] + annotation["core:sample_count"])
            > 0
        )


@pytest.mark.parametrize("device", [["--uhd", ""], ["--soapy", "driver=rtlsdr"]])
def test_no_device_is_one_clear_line(device):
    output, (line,) = command("monitor", *device, "--freq", "915M", status=1, prefix=without_network())
    assert not output
    assert "no device found" in line


@pytest.mark.parametrize("untagged", [False, True])
def test_a_scan_finds_each_station_at_its_own_frequency(model, untagged):
    labels = {100.3e6: "BPSK", 100.85e6: "QPSK", 102.2e6: "2FSK"}
    stations = {hertz: modulated(label, 100_000, 20) for hertz, label in labels.items()}
    usrp, heard, steps = FakeUsrp(stations, RATE, 100.4e6, lateness=20_000, untagged=untagged, paced=True), [], []

    def tune(hertz):
        steps.append(hertz)
        return usrp.tune(hertz)

    def stay_until_heard(status):
        """A busy machine makes fewer samples in a dwell, so each lasts until its station has been reported."""
        wait_until(lambda: len({each.id for each in heard}) >= len(steps))
        if len(steps) > len(stations):
            station.ending.set()

    radio = Radio("USRP", usrp, RATE, Tuner(tune, 0.8 * RATE))
    station = Station(radio, model, Sweep.over(100e6, 102.4e6, 0.8 * RATE, 0.3), [heard.append], print, settling=0.2)
    station.run(TIMEOUT, stay_until_heard)
    assert [each.label for each in finals(heard)] == ["BPSK", "QPSK", "2FSK", "BPSK"]
    assert {(round(each.center_hz, -4), each.label) for each in heard} == set(labels.items())


@pytest.fixture
def usrp(monkeypatch):
    monkeypatch.setattr(uhd, "usrp_source", FakeControls)


def test_a_usrps_settings_and_defaults_go_to_the_wanted_channel(usrp):
    radio = open_uhd("", Settings(channel=1, bandwidth=10e6, lo_offset=2e6))
    assert (radio.sample_rate, radio.tuner.tune(915e6)) == (2.5e6, 915e6)
    assert radio.source.settings == {0: {}, 1: {"gain": 38, "bandwidth": 10e6, "frequency": 915e6, "oscillator": 917e6}}


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        (Settings(gain=80), "0 dB to 76 dB"),
        (Settings(gain=float("nan")), "0 dB to 76 dB"),
        (Settings(bandwidth=1e3), "200 kHz to 56 MHz"),
        (Settings(), "70 MHz to 6 GHz"),
    ],
)
def test_a_setting_that_a_usrp_lacks_is_refused(usrp, model, settings, said):
    with pytest.raises(RadioError, match=said):
        Station(open_uhd("", settings), model, Sweep((7e6,)), [], print, settling=0)
