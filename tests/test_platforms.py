"""Other people's machines, with stand-ins for their pip, apt, GPU and older libraries."""

import os
import shutil
import subprocess
import sys
import sysconfig

import numpy as np
import pytest
import torch
from gnuradio import modclass
from gnuradio.modclass.training.own import export
from harness import COMMAND, ROOT

CONDA_ROUTE = '"With conda or radioconda" in docs/install.md'
CPU_INDEX = "https://download.pytorch.org/whl/cpu"
STAND_INS = {
    # The real pip says what it would choose among the files in offered/. Installs are only noted.
    "checkout/.venv/bin/python": f"""
        case "$*" in
        *"import torch"*) [[ $HAS_TORCH ]] ;;
        *"import gnuradio"*) [[ ! $LACKS_GNU_RADIO ]] ;;
        *version_info*) {sys.executable} -c "import sys; sys.version_info = (3, ${{PYTHON_MINOR:-11}}); $2" ;;
        *" index "*) {sys.executable} "$@" --isolated --no-index --find-links "$HOME/offered" ;;
        *) echo "pip $*" >>"$HOME/log" && [[ $* != *"${{UNREACHABLE:-nothing}}"* ]] ;;
        esac""",
    "bin/nvidia-smi": "[[ $HAS_GPU ]]",
    "bin/sudo": '"$@"',
    "bin/dpkg-query": '[[ $INSTALLED ]] && if [[ $* == *Version* ]]; then echo "$INSTALLED"; else echo installed; fi',
    "bin/apt-cache": '[[ $NO_LISTS && ! -s $HOME/log ]] || echo "  Candidate: $OFFERED"',
    "bin/apt-get": 'echo "apt-get $*" >>"$HOME/log"',
}


@pytest.fixture
def setup(tmp_path):
    """Runs scripts/setup, and gives its status, its messages and what it asked of pip and apt."""
    if not shutil.which("dpkg"):
        pytest.skip("not a system of Debian's family")
    shutil.copytree(ROOT / "scripts", tmp_path / "checkout/scripts")
    for name in {entry.name for entry in ROOT.iterdir()} - {"scripts", ".venv"}:
        (tmp_path / "checkout" / name).touch()
    for name, code in STAND_INS.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"#!/usr/bin/env bash\n{code}\n")
        (tmp_path / name).chmod(0o755)
    (tmp_path / "offered").mkdir()
    (tmp_path / "log").touch()

    def run(builds=("2.16.0",), **machine):
        for build in builds:
            (tmp_path / f"offered/torch-{build}-py3-none-any.whl").touch()
        usual = {"HOME": tmp_path, "PATH": f"{tmp_path}/bin:{os.defpath}", "PIP_CONFIG_FILE": os.devnull}
        environment = usual | {"INSTALLED": "3.10.5.1-3"} | machine
        done = subprocess.run([tmp_path / "checkout/scripts/setup"], env=environment, capture_output=True, text=True)
        return done.returncode, done.stderr, (tmp_path / "log").read_text().splitlines()

    return run


def torch_installs(asked):
    return [line.split() for line in asked if line.split()[-1].startswith("torch")]


@pytest.mark.parametrize("builds", [["2.16.0"], ["2.15.0", "2.16.0+cu130"]])
def test_a_machine_with_no_gpu_is_spared_cuda(setup, builds):
    status, _, asked = setup(builds)
    first, then = torch_installs(asked)
    assert {CPU_INDEX, "torch", "--no-deps"} <= set(first)
    assert (status, then[-1], CPU_INDEX in then) == (0, "torch", False)


@pytest.mark.parametrize(
    ("machine", "wanted"),
    [
        ({"builds": ["2.13.0+cpu", "2.16.0"], "HAS_GPU": "1"}, "torch"),
        ({"builds": ["2.12.0+cpu", "2.13.0+cpu", "2.13.0+cu130", "2.16.0"]}, "torch==2.13.0+cpu"),
        ({"builds": ["2.16.0+rocm7.1"]}, "torch==2.16.0+rocm7.1"),
    ],
)
def test_pips_newest_build_that_suits_the_machine_is_taken(setup, machine, wanted):
    status, _, asked = setup(**machine)
    (only,) = torch_installs(asked)
    assert (status, only[-1], CPU_INDEX in only) == (0, wanted, False)


def test_a_pytorch_that_is_there_is_kept(setup):
    status, _, asked = setup(HAS_TORCH="1")
    assert (status, torch_installs(asked)) == (0, [])


def test_cuda_does_not_come_unasked_when_the_cpu_build_is_out_of_reach(setup):
    status, said, asked = setup(UNREACHABLE=CPU_INDEX)
    assert (status, len(torch_installs(asked))) == (1, 1)
    assert "-m pip install torch" in said


@pytest.mark.parametrize(
    ("machine", "allowed"),
    [
        ({"INSTALLED": "3.10.1.1-2"}, []),
        ({"INSTALLED": "", "OFFERED": "3.10.1.1-2"}, []),
        ({"INSTALLED": "", "OFFERED": "3.10.1.1-2", "NO_LISTS": "1"}, ["apt-get update -qq"]),
    ],
)
def test_setup_refuses_the_gnu_radio_of_ubuntu_22_04_before_it_installs_anything(setup, machine, allowed):
    status, said, asked = setup(**machine)
    assert (status, asked) == (1, allowed)
    assert "3.10.1.1-2" in said
    assert CONDA_ROUTE in said


@pytest.mark.parametrize(
    ("machine", "cure"), [({"LACKS_GNU_RADIO": "1"}, "remove .venv"), ({"PYTHON_MINOR": "10"}, CONDA_ROUTE)]
)
def test_setup_refuses_a_python_that_cannot_serve_before_it_fetches_pytorch(setup, machine, cure):
    status, said, asked = setup(**machine)
    assert (status, asked) == (1, [])
    assert cure in said


def test_setup_installs_a_later_gnu_radio_and_builds(setup):
    status, _, asked = setup(INSTALLED="", OFFERED="3.10.12.0-1", HAS_TORCH="1")
    assert status == 0
    assert "gnuradio-dev" in asked[1].split()
    assert asked[-1].endswith(".[dev]")


def test_cmake_refuses_a_gnu_radio_whose_headers_are_not_cpp20(tmp_path):
    (tmp_path / "GnuradioConfig.cmake").touch()
    (tmp_path / "GnuradioConfigVersion.cmake").write_text(
        "set(PACKAGE_VERSION 3.10.2.0)\nset(PACKAGE_VERSION_COMPATIBLE TRUE)"
    )
    places = [f"-DGnuradio_DIR={tmp_path}", f"-DPython_EXECUTABLE={sys.executable}"]
    done = subprocess.run(["cmake", "-S", ROOT, "-B", tmp_path / "build", *places], capture_output=True, text=True)
    assert done.returncode
    assert CONDA_ROUTE in " ".join(done.stderr.split())


@pytest.fixture
def other_python(tmp_path):
    """One that lacks GNU Radio, as pyenv's and uv's do."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "other"], check=True)
    return tmp_path / "other/bin/python3"


def test_cmake_passes_over_a_python_that_lacks_gnu_radio(tmp_path, other_python):
    path = os.pathsep.join([str(other_python.parent), str(COMMAND.parent), os.environ["PATH"]])
    environment = os.environ | {"PATH": path, "VIRTUAL_ENV": str(other_python.parents[1])}
    subprocess.run(["cmake", "-S", ROOT, "-B", tmp_path / "build", "-G", "Ninja"], env=environment, check=True)
    chosen = (tmp_path / "build/apps/modclass").read_text().splitlines()[0].removeprefix("#!")
    subprocess.run([chosen, "-c", "import gnuradio.gr"], check=True)


def test_a_wheel_is_refused_for_a_python_that_lacks_gnu_radio(other_python):
    as_pip_does = [other_python, "-B", "-c", "import numpy_pin; numpy_pin.dynamic_metadata({}, {})"]
    done = subprocess.run(as_pip_does, cwd=ROOT / "cmake", capture_output=True, text=True)
    assert done.returncode
    assert "cannot import GNU Radio: ModuleNotFoundError" in done.stderr
    assert "/usr/bin/python3 -m venv --system-site-packages" in done.stderr


class FixesItsBatch(torch.nn.Linear):
    def forward(self, x):
        return super().forward(x.reshape(len(x), -1))


@pytest.mark.parametrize("has_auto", [False, True])
def test_a_users_network_is_exported_with_and_without_automatic_dimensions(tmp_path, monkeypatch, has_auto):
    if has_auto:
        network = FixesItsBatch(128, 2)
    else:
        network = torch.nn.Sequential(torch.nn.Flatten(), torch.nn.Linear(128, 2))
        monkeypatch.setattr(torch.export, "Dim", lambda name, make=torch.export.Dim: make(name))
    card = tmp_path / "model.yaml"
    card.write_text("format: 1\narchitecture: exported\nlabels: [A, B]\ninput: {kind: iq, samples: 64}")
    model = modclass.model.Model(modclass.model.read_card(card), network)
    frames = np.exp(1j * np.arange(5 * 64).reshape(5, 64) ** 2)
    exported = modclass.load_model(export(model, tmp_path))
    np.testing.assert_allclose(exported.predict(frames), model.predict(frames), atol=1e-5)


def test_the_bindings_take_the_bare_abi_tag_of_conda_forges_gnu_radio(tmp_path):
    (tmp_path / "gr_python.so").write_bytes(b"\0__pybind11_internals_v11__\0")
    (tmp_path / "tag.cc").write_text(
        "#include <pybind11/pybind11.h>\n"
        'static_assert(std::string_view(PYBIND11_INTERNALS_ID) == "__pybind11_internals_v" '
        'PYBIND11_TOSTRING(PYBIND11_INTERNALS_VERSION) "__");'
    )
    (tmp_path / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.18)
        project(tag CXX)
        set(CMAKE_CXX_STANDARD 20)
        add_library(tag OBJECT tag.cc)
        target_include_directories(tag PRIVATE "{sysconfig.get_path("include")}" "{sys.base_prefix}/include")
        set(Python_EXECUTABLE sh -c "echo gr_python.so")
        include("{ROOT}/cmake/MatchPybind.cmake")
        match_gnuradio_abi(tag)""")
    subprocess.run(["cmake", "-G", "Ninja", tmp_path], cwd=tmp_path, check=True)
    subprocess.run(["ninja"], cwd=tmp_path, check=True)
