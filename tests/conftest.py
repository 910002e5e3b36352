import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def model():
    from gnuradio import modclass

    return modclass.load_model("default")


@pytest.fixture(scope="session")
def real_recordings():
    """Real captures with their labels, which cannot be distributed with the project."""
    folder = Path(os.environ.get("MODCLASS_RECORDINGS", Path(__file__).parents[2] / "shared" / "recordings"))
    if not (folder / "index.csv").is_file():
        pytest.skip("no folder of real recordings; MODCLASS_RECORDINGS names one")
    return folder


@pytest.fixture(scope="session")
def easy_frames(tmp_path_factory):
    """A file of three labels that any network should learn."""
    from reference import easy

    path = tmp_path_factory.mktemp("frames") / "easy.npz"
    easy(600).save(path)
    return path


@pytest.fixture(autouse=True, scope="session")
def one_thread():
    """Small networks train faster so, and a busy machine does not stall them."""
    import torch

    torch.set_num_threads(1)


@pytest.fixture(scope="session")
def screen():
    """Qt cannot outlive its server, so that ends only when this process does."""
    from PyQt5.QtWidgets import QApplication
    from screen import x_server

    with x_server("-terminate") as started:
        screen.application = QApplication(["tests", "-platform", "xcb", "-display", started.name])
        yield started


@pytest.fixture
def watch(screen):
    from user import User

    users = []
    yield lambda panel: users.append(User(screen, panel)) or users[-1].settle() or users[-1]
    for user in users:
        user.panel.timer.stop()
        user.panel.close()


@pytest.fixture
def live(watch):
    """The display after one second of a band, which now lies from -1 to 0 s."""
    from displaying import BPSK, CENTER, FM, OOK, band, played
    from gnuradio import modclass
    from reference import RATE

    display = played(modclass.signal_display(RATE, CENTER, seconds=1), band(), [BPSK, FM, OOK])
    user = watch(display.qwidget())
    user.display = display
    return user
