"""`modclass monitor --soapy`, through the real SoapyRTLSDR over a stand-in for librtlsdr, and through a mock driver."""

import json
import subprocess
import time
from pathlib import Path

import pytest
from harness import without_network
from reference import modulated
from running import monitoring, seconds_of

RTL = "--soapy driver=rtlsdr --rate 250k"
MOCK = "--soapy driver=mock"
STATIONS = {433_850_000: "QPSK", 434_140_000: "2FSK", 434_270_000: "BPSK"}


@pytest.fixture(scope="session")
def stand_ins(tmp_path_factory):
    if subprocess.run(["pkg-config", "--exists", "SoapySDR", "librtlsdr"]).returncode:
        pytest.skip("needs the headers of SoapySDR and librtlsdr")
    folder = tmp_path_factory.mktemp("drivers")
    flags = subprocess.check_output(["pkg-config", "--cflags", "--libs", "SoapySDR"], text=True).split()
    for source in (Path(__file__).parent / "radios").glob("*.cc"):
        library = folder / ("modules" if "soapy" in source.name else "") / f"{source.stem}.so"
        library.parent.mkdir(exist_ok=True)
        subprocess.run(["c++", "-std=c++20", "-O1", "-shared", "-fPIC", source, "-o", library, *flags], check=True)
    return [f"LD_PRELOAD={folder}/librtlsdr.so", f"SOAPY_SDR_PLUGIN_PATH={folder}/modules"]


class Air:
    """See radios/air.h."""

    def __init__(self, folder, prefix):
        self.folder, self.prefix = folder, prefix
        for hertz, label in STATIONS.items():
            (0.08 * modulated(label, 100_000, 16)).astype("complex64").tofile(folder / f"{hertz}.cf32")

    def monitoring(self, options):
        return monitoring(options, self.folder, self.prefix)

    def plug_in(self, product):
        """Gives the monitor a USB of its own, with one device of that name."""
        (device := self.folder / "bus/usb/devices/1-1").mkdir(parents=True)
        (device / "product").write_text(f"{product}\n")
        self.prefix += ["unshare", "--mount", "sh", "-c", 'mount --bind bus /sys/bus && exec "$@"', "sh"]

    def cause(self, fault):
        (self.folder / "fault").write_text(fault)

    def calls(self, setting):
        lines = map(str.split, (self.folder / "calls").read_text().splitlines())
        return [float(value) for name, value in lines if name == setting]


@pytest.fixture
def air(tmp_path, request):
    isolated = without_network()
    return Air(tmp_path, [*isolated, "env", f"AIR={tmp_path}", *request.getfixturevalue("stand_ins")])


def stations_in(records):
    return {round(each["center_hz"], -4) for each in records}


@pytest.mark.parametrize(
    "options",
    [
        RTL,
        f"{RTL} --dwell 0.08",
        f"{RTL} --dwell 0.2 --lo-offset 20k",
        "--soapy serial=1 --rate 250k --dwell 0.3",  # The driver is not named, so it keeps its own long buffers.
        f"{MOCK} --rate 192k --dwell 0.2",
    ],
)
def test_a_scan_hears_each_station_and_only_where_it_is(air, options):
    with air.monitoring(f"{options} --scan 433.8M:434.4M --duration 4") as monitor:
        monitor.exits_with(0)
    assert stations_in(monitor.records) == set(STATIONS)
    tunings = air.calls("frequency")
    assert len(monitor.finals) >= 0.6 * len(STATIONS) * len(tunings) / len(set(tunings))
    assert " 0 gaps" in monitor.complaints[-1]


@pytest.mark.parametrize(("device", "fault"), [(RTL, "flood"), (f"{MOCK} --rate 192k", "overflow")])
def test_an_overflow_is_a_gap_and_the_computer_dates_both_sides(air, device, fault):
    with air.monitoring(f"{device} --freq 433.82M --interim --extract iq") as monitor:
        monitor.wait_until(lambda: monitor.records)
        caused = time.time()
        air.cause(fault)
        monitor.wait_until(lambda: len({each["id"] for each in monitor.records}) > 1)
        monitor.interrupt()
    first, *_, last = monitor.finals
    assert monitor.complaints[-1].split(", ")[2] != "0 gaps"
    assert {each["clock"] for each in monitor.records} == {"computer"}
    assert seconds_of(first["time"]) == pytest.approx((air.folder / "calls").stat().st_mtime, abs=0.25)
    assert caused < seconds_of(last["time"]) < time.time()
    assert last["radio_time"] is None
    saved = json.loads((air.folder / "iq/signal-00000.sigmf-meta").read_text())
    assert seconds_of(saved["captures"][0]["core:datetime"]) == pytest.approx(seconds_of(first["time"]), abs=0.25)
    assert saved["annotations"][0]["modclass:clock"] == "computer"


@pytest.mark.parametrize(
    ("options", "fault", "cause"),
    [
        (f"{RTL} --freq 433.82M", "unplug", "no samples for 3 s; it may have been unplugged"),
        (f"{RTL} --scan 433.8M:434.4M", "unplug", "setFrequency failed"),
        (f"{MOCK} --rate 192k --freq 433.82M", "error", "STREAM_ERROR"),
        (f"{MOCK} --rate 192k --freq 433.82M", "throw", "LIBUSB_ERROR_NO_DEVICE"),
    ],
)
def test_a_radio_that_fails_is_one_line_after_what_was_heard(air, options, fault, cause):
    with air.monitoring(f"{options} --log heard.sigmf-meta") as monitor:
        monitor.wait_until(lambda: monitor.records)
        air.cause(fault)
        monitor.exits_with(1)
    (line,) = monitor.complaints
    assert line.startswith("modclass: Soapy 'driver=")
    assert cause in line
    assert {each["id"] for each in monitor.finals} == {each["id"] for each in monitor.records}
    assert len(json.loads((air.folder / "heard.sigmf-meta").read_text())["annotations"]) == len(monitor.finals)


def test_a_source_that_cannot_start_is_one_line(air):
    air.cause("no_start")
    with air.monitoring(f"{MOCK} --rate 192k --freq 100M") as monitor:
        monitor.exits_with(1)
    assert monitor.complaints == ["modclass: Soapy 'driver=mock': the interface is claimed"]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (f"{RTL} --freq 100M --gain 60", "a gain of 60 dB is outside the device's range: 0 dB to 49.6 dB"),
        (f"{RTL} --freq 2.4G", "a frequency of 2.4 GHz is outside"),
        (f"{MOCK} --scan 5.9G:6.1G", "range: 1 MHz to 6 GHz"),
        (f"{MOCK} --freq 100M --rate 1M", "range: 192 kS/s, 384 kS/s"),
        (f"{MOCK} --freq 100M --bandwidth 1M", "no filter"),
        (f"{RTL} --freq 100M --lo-offset 120k", "--lo-offset must be under 100000 Hz"),
    ],
)
def test_a_setting_that_the_device_lacks_is_refused(air, options, said):
    with air.monitoring(f"{options} --duration 0.1") as monitor:
        monitor.exits_with(1)
    (line,) = monitor.complaints
    assert said in line


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (f"{MOCK} --freq 100M", {"rate": 384e3, "gain": pytest.approx(116 / 3)}),
        ("--soapy driver=rtlsdr --freq 100M", {"rate": 2e6, "automatic_gain": 1}),
        (
            f"{RTL} --freq 100M --gain 20 --bandwidth 200k --lo-offset -50k",
            {"automatic_gain": 0, "gain": 20, "bandwidth": 200e3, "frequency": 99.95e6, "buffer_bytes": 16384},
        ),
        ("--soapy driver=rtlsdr,direct_samp=2 --freq 7.1M", {"direct_sampling": 2, "frequency": 7.1e6}),
    ],
)
def test_settings_and_defaults_reach_the_device(air, options, expected):
    with air.monitoring(f"{options} --duration 0.1") as monitor:
        monitor.exits_with(0)
    assert {setting: air.calls(setting)[-1] for setting in expected} == expected


@pytest.mark.parametrize(
    ("product", "device", "is_tuned"), [("Blog V4", RTL, True), ("RTL2838UHIDIR", RTL, False), ("Blog V4", MOCK, False)]
)
def test_only_an_rtl_sdr_blog_v4_goes_below_its_drivers_range(air, product, device, is_tuned):
    air.plug_in(product)
    with air.monitoring(f"{device} --freq 900k --duration 0.1") as monitor:
        monitor.exits_with(0 if is_tuned else 1)
    assert (900e3 in air.calls("frequency")) == is_tuned
    assert ("900 kHz is outside" in monitor.complaints[-1]) != is_tuned
