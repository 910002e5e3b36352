{% set found = load_file_regex(load_file="python/modclass/__init__.py", regex_pattern='__version__ = "(.+)"') %}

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
    - gmp
    - gnuradio-core
    - libboost-devel
    - numpy
    - pybind11
    - pybind11-abi
    - python
    - volk
  run:
    - click >=8.1
    - matplotlib-base >=3.5
    - numpy
    - pydantic >=2.7
    - python
    - pytorch >=2.4
    - pyyaml
    - rich >=13
    - safetensors >=0.4
    - scipy >=1.8
    - threadpoolctl >=3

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
