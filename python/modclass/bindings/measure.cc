#include "arrays.h"
#include "dsp/describe/describe.h"
#include "dsp/measure/filters.h"
#include "dsp/measure/linear_clock.h"
#include "dsp/measure/tracking.h"
#include "dsp/measure/waveform.h"
#include "stages.h"

#include <pybind11/stl.h>

namespace py = pybind11;
using namespace gr::modclass::dsp;

namespace {

constexpr int longest_signal = 1 << 28;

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

//! Runs some work on a signal's samples without the GIL.
template <typename T, typename Work>
auto worked(const array<T>& x, Work work)
{
    if (x.size() == 0 || x.size() > longest_signal)
        throw py::value_error("a signal must hold from 1 to 2^28 samples");
    const std::span<const T> values = view(x);
    const py::gil_scoped_release released;
    return work(values);
}

template <typename Values>
auto to_numpy(const Values& values)
{
    return array<typename Values::value_type>(std::ssize(values), values.data());
}

auto selected(const array<sample>& iq, double center, double pass, double stop, double least_rate)
{
    const double count = least_rate * static_cast<double>(iq.size());
    if (!(std::abs(center) <= 2 && pass >= 0 && pass < std::min(stop, 1.0) && count > 0 && count <= longest_signal))
        throw py::value_error("the band must lie within the rate, and the new rate must be positive");
    const resampled result = worked(iq, [=](auto x) { return select_band(x, center, pass, stop, least_rate); });
    return std::pair(to_numpy(result.iq), result.rate);
}

py::array averaged(const py::array& values, double width)
{
    const auto average = [=](auto x) { return moving_mean(x, width); };
    if (values.dtype().kind() == 'c')
        return to_numpy(worked(array<sample>(values), average));
    return to_numpy(worked(array<float>(values), average));
}

auto mixed(const array<sample>& iq, double frequency, double phase)
{
    return to_numpy(worked(iq, [=](sample_view x) {
        samples result(x.begin(), x.end());
        mix(result, frequency, phase);
        return result;
    }));
}

auto interpolated(const array<sample>& iq, const array<double>& places)
{
    return to_numpy(worked(iq, [at = view(places)](auto x) { return interpolate(x, at); }));
}

auto tracked(const array<sample>& line, double frequency, double reach, double span)
{
    if (!(std::isfinite(frequency) && reach >= 0 && span > 0))
        throw py::value_error("a line needs a frequency, a reach and a span");
    return to_numpy(worked(line, [=](auto x) { return track_line(x, frequency, reach, span); }));
}

eye eye_of(const array<float>& values, const array<float>& present, int levels, float overlap)
{
    if (present.size() != values.size())
        throw py::value_error("present must be as long as values");
    return worked(values, [=, on = view(present)](auto x) { return fit_eye(x, on, levels, overlap); });
}

void bind_demodulation(py::module_& module)
{
    module.def("select_band", &selected, py::arg("iq"), py::arg("center"), py::arg("passband"), py::arg("stopband"),
               py::arg("least_rate"));
    module.def("moving_mean", &averaged, py::arg("values"), py::arg("width"));
    module.def("mix", &mixed, py::arg("iq"), py::arg("frequency"), py::arg("phase") = 0.0);
    module.def("interpolate", &interpolated, py::arg("iq"), py::arg("places"));
    module.def("discriminate", [](const array<sample>& iq) { return to_numpy(worked(iq, discriminate)); });
    module.def("track_line", &tracked, py::arg("line"), py::arg("frequency"), py::arg("reach"), py::arg("span"));
    module.def("fit_eye", &eye_of, py::arg("values"), py::arg("present"), py::arg("levels"), py::arg("overlap") = 0.0F);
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
        .def_readonly("deviation", &eye::deviation)
        .def_property_readonly("isolated", samples_of(&eye::isolated));
    py::class_<keyed_waveform>(module, "KeyedWaveform")
        .def(py::init(&demodulate), py::arg("iq"), py::arg("band"), py::arg("envelope") = false)
        .def("clocks_between", &keyed_waveform::clocks_between, py::arg("low"), py::arg("high"), py::arg("parts"),
             py::arg("order"), released)
        .def("eye_at", &keyed_waveform::eye_at, py::arg("rate"), py::arg("levels"), py::arg("overlap") = 0.0F,
             released);
    bind_demodulation(module);
}
