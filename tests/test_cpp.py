import subprocess
import sys
from pathlib import Path

import pytest
from gnuradio import modclass


def test_a_plain_cpp_program_finds_links_and_runs_the_blocks(tmp_path):
    prefix = f"-DCMAKE_PREFIX_PATH={Path(modclass.__file__).parent};{sys.prefix}"
    subprocess.run(["cmake", "-S", Path(__file__).parent / "cpp", "-B", tmp_path, prefix], check=True)
    subprocess.run(["cmake", "--build", tmp_path], check=True)
    peak, offset = subprocess.check_output([tmp_path / "embedding"], text=True).split()
    assert int(peak) == 128 + 32
    assert float(offset) == pytest.approx(125e3, abs=50)
