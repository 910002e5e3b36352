{% set found = load_file_regex(load_file="python/modclass/__init__.py", regex_pattern='__version__ = "(.+)"') %}
{% set pyproject = load_file_data("pyproject.toml") %}

package:
  name: gnuradio-modclass
  version: {{ found.group(1) if found else "0" }}

source:
  path: ..

build:
  number: 0
  skip: true  # [not linux]
  script:
    - >-
      cmake -S . -B conda-build -G Ninja ${CMAKE_ARGS} -DCMAKE_INSTALL_PREFIX="$PREFIX" -DCMAKE_INSTALL_LIBDIR=lib
      -DPython_EXECUTABLE="$PYTHON" -DGR_PYTHON_DIR="${SP_DIR#$PREFIX/}"
    - cmake --build conda-build --parallel "$CPU_COUNT"
    - cmake --install conda-build

requirements:
  build:
    - {{ compiler("c") }}
    - {{ compiler("cxx") }}
    - cmake
    - ninja
    - pkg-config
  host:
    - fftw
    - fmt
    - gmp
    - gnuradio-core
    - libboost-devel
    - numpy
    - pybind11
    - pybind11-abi
    - python
    - spdlog
    - volk
  run:
    - numpy
    - pyqt 5.*
    - python
    - pytorch >=2.4
{% for dependency in (pyproject.project.dependencies if pyproject else []) if dependency != "torch" %}
    - {{ dependency | replace(">=", " >=") | replace("matplotlib", "matplotlib-base") | replace("soundfile", "pysoundfile") }}
{% endfor %}

test:
  commands:
    - modclass doctor
    - modclass synth scene scene
    - modclass classify scene | grep QPSK
    - test -f "$PREFIX/share/gnuradio/grc/blocks/modclass_monitor.block.yml"

about:
  summary: Finds every signal in a radio stream or a recording and names its modulation
  license: GPL-3.0-or-later
  license_file: LICENSE
