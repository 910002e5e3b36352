// The parts of `modclass_python`, one for each folder of lib/dsp.
#pragma once

#include <pybind11/pybind11.h>

void bind_describe(pybind11::module_& module);
void bind_detect(pybind11::module_& module);
void bind_measure(pybind11::module_& module);
