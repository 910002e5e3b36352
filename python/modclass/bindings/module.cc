#include <pybind11/pybind11.h>

void bind_dsp(pybind11::module_& module);

PYBIND11_MODULE(modclass_python, module) { bind_dsp(module); }
