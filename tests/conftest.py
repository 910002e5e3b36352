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
