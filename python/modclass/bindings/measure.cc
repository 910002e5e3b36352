#include "arrays.h"
#include "dsp/describe/describe.h"
#include "dsp/measure/linear_clock.h"
#include "dsp/measure/waveform.h"
#include "stages.h"

#include <pybind11/stl.h>

namespace py = pybind11;
using namespace gr::modclass::dsp;

namespace {

sample_view checked(const array<sample>& iq)
{
    if (iq.size() < shortest_frame || iq.size() > longest_frame)
        throw py::value_error("iq must hold from SHORTEST_FRAME to LONGEST_FRAME samples");
    return view(iq);
}

template <auto find>
line clock_of(const array<sample>& iq, band occupied)
{
    const sample_view samples = checked(iq);
    const py::gil_scoped_release released;
    return find(samples, occupied);
}

keyed_waveform demodulate(const array<sample>& iq, band occupied, bool envelope)
{
    const sample_view samples = checked(iq);
    const py::gil_scoped_release released;
    return { samples, occupied, envelope };
}

} // namespace

void bind_measure(py::module_& module)
{
    const py::call_guard<py::gil_scoped_release> released;
    module.def("linear_clock", &clock_of<linear_clock>, py::arg("iq"), py::arg("band"));
    module.def("offset_clock", &clock_of<offset_clock>, py::arg("iq"), py::arg("band"));
    py::class_<eye>(module, "Eye")
        .def_readonly("opening", &eye::opening)
        .def_readonly("transitions", &eye::transitions)
        .def_readonly("shortest_run", &eye::shortest_run)
        .def_readonly("overlap", &eye::overlap)
        .def_readonly("middle", &eye::middle)
        .def_readonly("deviation", &eye::deviation);
    py::class_<keyed_waveform>(module, "KeyedWaveform")
        .def(py::init(&demodulate), py::arg("iq"), py::arg("band"), py::arg("envelope") = false)
        .def("clocks_between", &keyed_waveform::clocks_between, py::arg("low"), py::arg("high"), py::arg("parts"),
             py::arg("order"), released)
        .def("eye_at", &keyed_waveform::eye_at, py::arg("rate"), py::arg("levels"), py::arg("overlap") = 0.0F,
             released);
}
