import json
import signal
import subprocess
from contextlib import closing

import pytest
import zmq
from fake_usrp import FakeUsrp
from gnuradio.modclass.live.radios import Radio
from gnuradio.modclass.live.station import Station, Sweep
from harness import COMMAND, TIMEOUT, command, finals, records, without_network
from reference import RATE, modulated, on_air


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
    assert process.returncode == 0
    assert [(each["label"], each["final"]) for each in records(output)] == [("QPSK", False), ("QPSK", True)]
    assert "1 signals, 0 gaps, shed 0" in complaints
    assert len(json.loads((tmp_path / "log.sigmf-meta").read_text())["annotations"]) == 1
    assert len(list((tmp_path / "iq").glob("*.sigmf-data"))) == 1


@pytest.mark.parametrize("device", [["--uhd", ""], ["--soapy", "driver=rtlsdr"]])
def test_no_device_is_one_clear_line(device):
    output, (line,) = command("monitor", *device, "--freq", "915M", status=1, prefix=without_network())
    assert not output
    assert "no device found" in line


@pytest.mark.parametrize("untagged", [False, True])
def test_a_scan_finds_each_station_at_its_own_frequency(model, untagged):
    stations = {
        100.3e6: modulated("FM", 100_000, 20),
        100.85e6: modulated("QPSK", 100_000, 16),
        102.2e6: modulated("2FSK", 100_000, 20),
    }
    usrp, heard = FakeUsrp(stations, RATE, 100.4e6, lateness=20_000, untagged=untagged, paced=True), []

    def report(found):
        heard.append(found)
        if len({each.label for each in finals(heard)}) >= len(stations):
            station.ending.set()

    station = Station(Radio(usrp, RATE, usrp.tune), model, Sweep.over(100e6, 102.4e6, RATE, 0.5), report, 0.2, 0, None)
    station.run(TIMEOUT, lambda status: None)
    assert {(each.label, round(each.center_hz, -4)) for each in heard} == {
        ("FM", 100.3e6),
        ("QPSK", 100.85e6),
        ("2FSK", 102.2e6),
    }
