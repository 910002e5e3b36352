"""The display on a recording."""

import json
from dataclasses import replace

import numpy as np
from displaying import CENTER, FM, band, heard
from gnuradio import modclass
from gnuradio.modclass.presentation.display.playback import Playback
from gnuradio.modclass.presentation.display.widgets.panel import Panel
from gnuradio.modclass.recordings import Overrides
from reference import RATE, noise


def viewed(watch, path, signals, overrides=None):
    playback = Playback(modclass.open_recording(path, overrides))
    playback.follow(signals)
    return watch(Panel(playback))


def test_a_recording_shows_each_of_its_tunings_and_is_never_saved_over(watch, tmp_path):
    np.concatenate([noise(500_000, 1, 0.02), band()]).tofile(tmp_path / "two.sigmf-data")
    captures = [
        {"core:sample_start": 0, "core:frequency": 50e6},
        {"core:sample_start": 500_000, "core:frequency": CENTER},
    ]
    metadata = {"global": {"core:datatype": "cf32_le", "core:sample_rate": RATE}, "captures": captures}
    (path := tmp_path / "two.sigmf-meta").write_text(json.dumps(metadata))
    user = viewed(watch, path, [replace(FM, sample_start=600_000)])
    assert user.ranges == [[49.5e6, 50.5e6], [0, 1.5]] and user.panel.controls.tunings.count() == 2
    user.click(user.cell(0, "Label"), times=2)
    signal, quiet = user.brightness((FM.center_hz + 1e3, 1), (FM.center_hz + 10e3, 1))
    assert signal > quiet + 80 and user.panel.controls.tunings.currentText().startswith("100.0000 MHz")

    assert user.save("IQ", path) == []
    assert "is the recording itself" in user.panel.inspector.message.text() and json.loads(path.read_text()) == metadata


def test_real_samples_of_unknown_rate_are_shown_in_cycles_and_samples(watch, tmp_path):
    band().real.tofile(path := tmp_path / "real.raw")
    signal = heard("FM", 1, 100_000, 800_000, 0.3, 0.008, None, center_hz=None)
    user = viewed(watch, path, [signal], Overrides(sample_type="rf32_le"))
    assert user.ranges == [[0, 0.5], [0, 1e6]]
    user.click(user.point_at(0.3, 500_000))
    inspector = user.panel.inspector
    assert user.scope.selected == signal and inspector.picture.pixmap() and not inspector.buttons["audio"].isVisible()
    assert "sample rate is unknown" in user.panel.status.text()
