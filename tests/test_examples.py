import csv
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import yaml
from gnuradio import blocks, gr, modclass
from harness import ROOT, TIMEOUT, command, compile_flowgraphs, without_network
from reference import through
from scipy.io import wavfile

EXAMPLES = sorted((ROOT / "examples").glob("*/*.grc"))
NEED_A_RADIO = [path.stem for path in EXAMPLES if path.stem.startswith(("uhd", "soapy"))]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("examples")
    compile_flowgraphs(EXAMPLES, folder)
    return folder


def python(folder, *arguments, prefix=()):
    return subprocess.run(
        [*prefix, sys.executable, *map(str, arguments)],
        cwd=folder,
        capture_output=True,
        text=True,
        timeout=TIMEOUT,
        stdin=subprocess.DEVNULL,
    )


def test_every_example_compiles(built):
    assert all((built / f"{path.stem}.py").is_file() for path in EXAMPLES)
    assert len(EXAMPLES) == 10


def test_every_block_builds_from_its_defaults_and_its_setters_work(tmp_path):
    """Each is left unconnected, so the flowgraph is made and not started."""
    (tmp_path / "a.cf32").write_bytes(bytes(800))
    script = f"""
from gnuradio import gr, modclass
from gnuradio.grc.core.platform import Platform
newer = {{"install_prefix": gr.prefix()}} if "install_prefix" in Platform.Config.__init__.__code__.co_varnames else {{}}
platform = Platform(name="test", prefs=gr.prefs(), version=gr.version(), version_parts=("3", "10", "0"), **newer)
platform.build_library(["{sys.prefix}/share/gnuradio/grc/blocks", *platform.config.block_paths])
flowgraph = platform.make_flow_graph()
flowgraph.new_block("variable").params["id"].set_value("samp_rate")
flowgraph.blocks[-1].params["value"].set_value("1e6")
class self: pass
samp_rate = 1e6
for key in [key for key in platform.blocks if key.startswith("modclass_") and key != "modclass_signal_display"]:
    block = flowgraph.new_block(key)
    block.params["id"].set_value("it")
    if key == "modclass_recording_source":
        block.params["path"].set_value("a.cf32")
    flowgraph.rewrite()
    assert block.category == ["Modulation Classifier"] and block.documentation[""]
    exec("self.it = " + block.templates.render("make"))
    for call in block.get_callbacks():
        exec(call)
    print(key)
"""
    done = python(tmp_path, "-c", script)
    assert done.returncode == 0, done.stderr
    assert len(re.findall("^modclass_", done.stdout, re.MULTILINE)) == len(list((ROOT / "grc").glob("*.yml"))) - 1


@pytest.mark.parametrize("name", NEED_A_RADIO)
def test_those_for_a_radio_run_until_they_find_none(built, name):
    done = python(built, f"{name}.py", prefix=without_network())
    assert re.search("No devices found|no match|No RTL-SDR devices", done.stderr, re.IGNORECASE), done.stderr


def test_the_link_test_does_not_transmit_until_it_is_enabled(built, tmp_path):
    assert "usrp_sink" not in (built / "uhd_link_915.py").read_text()
    enabled = tmp_path / "enabled.grc"
    enabled.write_text(
        (ROOT / "examples/link_test/uhd_link_915.grc").read_text().replace("state: disabled", "state: enabled")
    )
    compile_flowgraphs([enabled], tmp_path)
    assert "usrp_sink" in (tmp_path / "uhd_link_915.py").read_text()


def test_the_link_test_reports_its_accuracy_through_a_channel(built):
    (percent, count), *_ = re.findall(r"([\d.]+)% of (\d+)", python(built, "simulated_link.py").stdout)[::-1]
    assert float(percent) > 85
    assert int(count) > 300


def test_the_embedded_blocks_give_what_the_librarys_do(built):
    script = """
import uhd_embedded_blocks as example
from gnuradio import blocks, uhd
from reference import modulated, noise

class Recorded(blocks.vector_source_c):
    def __getattr__(self, setter):
        return lambda *arguments: None

uhd.usrp_source = lambda *arguments: Recorded(modulated("2FSK", 3 << 15) + noise(3 << 15, level=0.3))
example.uhd_embedded_blocks().run()
"""
    done = python(built, "-c", f"import sys; sys.path.append('{Path(__file__).parent}')\n{script}")
    assert re.findall(r"^(\w+) [\d.]+$", done.stdout, re.MULTILINE) == ["2FSK"] * 3, done.stderr


def test_the_recording_example_logs_the_right_labels(built):
    command("synth", "scene", built / "scene", "--labels", "FM,QPSK,OFDM")
    assert python(built, "recording.py", "--path", "scene.sigmf-meta").returncode == 0
    assert sorted(row["label"] for row in csv.DictReader((built / "signals.csv").read_text().splitlines())) == [
        "FM",
        "OFDM",
        "QPSK",
    ]


def test_the_demonstration_shows_what_its_source_plays(built):
    script = """
import demo, time
from PyQt5 import Qt
application = Qt.QApplication([])
flowgraph = demo.demo()
flowgraph.start()
flowgraph.show()
table = flowgraph.display.qwidget().table
played = {str(value) for _, key, value in next(flowgraph.source.pieces())[1] if str(key) == "modclass_label"}
shown = set()
while not played <= shown and flowgraph.monitor.detector.samples() < 4_000_000:
    application.processEvents()
    time.sleep(0.01)
    shown = {row.label for row in table.emitters.rows}
flowgraph.stop()
flowgraph.wait()
print(len(played), played <= shown)
"""
    done = python(built, "-c", script)
    assert done.stdout.split()[-2:] == ["6", "True"], done.stderr


def test_the_receiver_uses_the_demodulator_that_fits(built):
    assert python(built, "am_or_fm.py").returncode == 0
    _, audio = wavfile.read(built / "audio.wav")
    settings = next(
        each
        for each in yaml.safe_load((ROOT / "examples/receivers/am_or_fm.grc").read_text())["blocks"]
        if each["name"] == "source"
    )["parameters"]
    dwell, sink = 4 * 48_000, blocks.vector_sink_c()
    played = modclass.signal_source(
        settings["labels"], dwell=dwell, snr_db=float(settings["snr_db"]), seed=int(settings["seed"])
    )
    iq = through(played, [blocks.head(gr.sizeof_gr_complex, len(audio))], sink)
    turns = [each for each in sink.tags() if str(each.key) == "modclass_label"]
    assert {str(each.value) for each in turns} == {"AM", "FM"}
    blocker_delay = 2 * 256 - 2
    for turn in turns:
        middle = np.arange(turn.offset + dwell // 4, turn.offset + 3 * dwell // 4)
        message = np.abs(iq[middle]) if str(turn.value) == "AM" else np.angle(iq[middle] * iq[middle - 1].conj())
        assert np.corrcoef(message, audio[middle + blocker_delay])[0, 1] > 0.8


def test_the_scanner_plays_each_voice_that_comes_up(built):
    script = """
import any_voice, numpy
from gnuradio import audio, blocks
audio.sink = lambda *arguments: blocks.vector_sink_f()
flowgraph = any_voice.any_voice(seconds=12)
flowgraph.run()
print(*numpy.reshape(flowgraph.speaker.data()[: 12 * 48_000], (3, -1)).std(1))
"""
    done = python(built, "-c", script)
    assert [float(level) > 0.02 for level in done.stdout.split()] == [True] * 3, done.stdout + done.stderr
