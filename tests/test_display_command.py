"""`modclass view`."""

import signal
import subprocess
from operator import itemgetter

import pytest
from gnuradio import modclass
from gnuradio.modclass.batch.viewing import searching
from gnuradio.modclass.recordings import Overrides
from harness import COMMAND, TIMEOUT, boxes, command, records, wait_until
from reference import RATE, scene
from screen import x_server

NO_SCREEN = ["env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "QT_QPA_PLATFORM"]


@pytest.fixture
def path(tmp_path):
    scene().tofile(tmp_path / "scene.cf32")
    return tmp_path / "scene.cf32"


def test_the_search_ends_with_the_signals_that_classify_gives_and_the_rows_of_survey(path, model):
    with searching(modclass.open_recording(path, Overrides(RATE)), model, None) as playback:
        wait_until(lambda: playback.progress is None)
    assert boxes(playback.scene().boxes.signals.values()) == boxes(modclass.classify(scene(), RATE))
    surveyed, _ = command("survey", path, "--rate", RATE, "--json")
    shared = itemgetter("label", "transmissions", "airtime_s", "duty")
    assert [shared(row.record()) for row in playback.survey.rows()] == list(map(shared, records(surveyed))) != []


def test_a_search_that_fails_says_why(path, model):
    recording = modclass.open_recording(path, Overrides(RATE))
    path.unlink()
    with searching(recording, model, None) as playback:
        wait_until(lambda: playback.progress is None)
    assert playback.remarks == [f"the search failed: {path}: No such file or directory"]


@pytest.mark.parametrize("ending", ["ctrl+w", signal.SIGINT])
def test_a_terabyte_opens_and_is_left_in_the_middle_of_its_search(path, ending):
    with path.open("ab") as file:
        file.truncate(1 << 40)
    with x_server() as screen:
        arguments = [*NO_SCREEN, f"DISPLAY={screen.name}", COMMAND, "view", path, "--rate", "1M"]
        viewer = subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True)
        try:
            window = screen.xdotool("search", "--sync", "--onlyvisible", "--name", "scene.cf32 - modclass").strip()
            screen.xdotool("windowfocus", "--sync", window, "mousemove", 500, 300, "click", "--repeat", 3, 4)
            screen.xdotool("key", ending) if isinstance(ending, str) else viewer.send_signal(ending)
            _, said = viewer.communicate(timeout=TIMEOUT)
        finally:
            viewer.kill()
    assert window and viewer.returncode == 0 and "Traceback" not in said


def test_without_a_screen_it_says_so_in_one_line(path):
    _, (line,) = command("view", path, status=1, prefix=NO_SCREEN)
    assert "cannot open a window" in line


def test_a_pipe_is_refused():
    _, (line,) = command("view", "-", "--format", "cf32", status=1, stdin=b"\0" * 800)
    assert "not a pipe" in line
