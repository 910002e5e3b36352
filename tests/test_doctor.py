"""Each breakage is staged in a folder that comes first on the command's path."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest
from gnuradio import gr, modclass
from gnuradio.modclass.cli.companion import blocks_folder
from harness import command

PACKAGE = Path(modclass.__file__).parent


def doctor(folder, status, *arguments):
    return command("doctor", *arguments, status=status, prefix=["env", f"PYTHONPATH={folder}"])[0]


def test_a_sound_install_passes():
    output, _ = command("doctor", prefix=["env", f"GRC_BLOCKS_PATH={blocks_folder()}"])
    assert "broken" not in output
    assert "default: feature_mlp with 25 labels" in output
    assert "the blocks are on its path" in output


def test_numpy_of_another_version(tmp_path):
    (tmp_path / "numpy.py").write_text("raise ImportError('numpy.core.multiarray failed to import')")
    assert "GNU Radio needs the NumPy" in doctor(tmp_path, 1)


def test_no_torch(tmp_path):
    (tmp_path / "torch.py").write_text("raise ModuleNotFoundError(\"No module named 'torch'\")")
    assert "pip install 'torch>=" in doctor(tmp_path, 1)
    (tmp_path / "a.cf32").write_bytes(bytes(800))
    _, (line,) = command("classify", tmp_path / "a.cf32", status=1, prefix=["env", f"PYTHONPATH={tmp_path}"])
    assert "No module named 'torch'; `modclass doctor`" in line


@pytest.fixture
def copy(tmp_path):
    """A second install."""
    (tmp_path / "gnuradio").mkdir()
    (tmp_path / "gnuradio/__init__.py").write_text("__path__ = __import__('pkgutil').extend_path(__path__, __name__)")
    return shutil.copytree(PACKAGE, tmp_path / "gnuradio/modclass")


def test_another_pybind11(tmp_path, copy):
    next(copy.glob("blocks_python*.so")).unlink()
    (copy / "blocks_python.py").write_text(
        """raise ImportError('generic_type: type "stft" referenced unknown base type "gr::block"')"""
    )
    assert "with the pybind11 and the compiler that built GNU Radio" in doctor(tmp_path, 1)


def test_a_missing_model(tmp_path):
    assert "no model 'gone'" in doctor(tmp_path, 1, "--model", "gone")


@pytest.mark.skipif(Path(gr.prefix()) == Path(sys.prefix), reason="installed beside GNU Radio's own blocks")
def test_blocks_off_grcs_path(tmp_path):
    hidden = ["env", "GRC_BLOCKS_PATH=", f"GR_CONF_GRC_GLOBAL_BLOCKS_PATH={tmp_path}", f"HOME={tmp_path}"]
    assert f"export GRC_BLOCKS_PATH={blocks_folder()}" in command("doctor", prefix=hidden)[0]


def test_another_python(tmp_path, copy):
    (tmp_path / "click").symlink_to(Path(click.__file__).parent)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "bare"], check=True)
    environment = os.environ | {
        "PYTHONPATH": str(tmp_path),
        "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
    }
    asked = ["-m", "gnuradio.modclass", "doctor"]
    done = subprocess.run([tmp_path / "bare/bin/python", *asked], env=environment, capture_output=True, text=True)
    assert (done.returncode, "-m venv --system-site-packages" in done.stdout) == (1, True)
