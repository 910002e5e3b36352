#include "arrays.h"
#include "dsp/detect/detector.h"
#include "stages.h"

#include <pybind11/stl.h>

namespace py = pybind11;
using namespace gr::modclass::dsp;

namespace {

py::tuple take_hearings(detector& self)
{
    const std::vector<hearing> hearings = self.arbiter().take_hearings();
    std::vector<std::array<double, 8>> boxes;
    array<float> appearances({ hearings.size(), size_t{ appearance_size } });
    float* out = appearances.mutable_data();
    for (const auto& [place, window, seen, view] : hearings) {
        boxes.push_back({ double(place.time.begin), double(place.time.end), place.band.begin, place.band.end,
                          double(window.begin), double(window.end), place.on, view.whole });
        out = std::ranges::copy(seen, out).out;
    }
    return py::make_tuple(array<double>({ boxes.size(), size_t{ 8 } }, boxes.empty() ? nullptr : boxes[0].data()),
                          appearances);
}

} // namespace

void bind_detect(py::module_& module)
{
    py::class_<detection>(module, "Detection")
        .def_readonly("id", &detection::id)
        .def_readonly("final", &detection::final)
        .def_readonly("backdrop", &detection::backdrop)
        .def_readonly("score", &detection::score)
        .def_readonly("sample_start", &detection::sample_start)
        .def_readonly("sample_count", &detection::sample_count)
        .def_readonly("occupied", &detection::occupied)
        .def_readonly("power", &detection::power)
        .def_property_readonly("iq", samples_of(&detection::iq))
        .def_readonly("iq_start", &detection::iq_start)
        .def_readonly("decimation", &detection::decimation)
        .def_readonly("shift", &detection::shift)
        .def_readonly("iq_band", &detection::iq_band)
        .def("before_decimation",
             [](detection seen, int factor, double shift) {
                 seen.sample_start *= factor;
                 seen.sample_count *= factor;
                 seen.iq_start *= factor;
                 seen.decimation *= factor;
                 const double lap = std::round(seen.occupied.center); // A box at the band's edge may lie past it.
                 seen.shift = (seen.shift - lap) / factor + shift;
                 seen.occupied.center = float((seen.occupied.center - lap) / factor + shift);
                 seen.occupied.width /= float(factor);
                 return seen;
             })
        .def("carries_on_from", &detection::carries_on_from)
        .def("after", &detection::after)
        .def("without_iq", [](detection seen) {
            seen.iq = samples();
            return seen;
        });
    module.attr("WAIT_SECONDS") = detector::default_wait_seconds;
    module.attr("JUDGE_LAYERS") = judge::layers;
    py::class_<detector>(module, "Detector")
        .def(py::init(
                 [](double sample_rate, bool whole, double wait_seconds, const std::optional<array<float>>& weights) {
                     return std::make_unique<detector>(sample_rate, whole, wait_seconds,
                                                       weights ? judge(view(*weights)) : judge());
                 }),
             py::arg("sample_rate"), py::arg("whole") = false, py::arg("wait_seconds") = detector::default_wait_seconds,
             py::arg("judge") = py::none())
        .def("push",
             [](detector& self, const array<sample>& chunk) {
                 const py::gil_scoped_release unlocked;
                 return self.push(view(chunk));
             })
        .def("flush", &detector::flush, py::call_guard<py::gil_scoped_release>())
        .def("restart", &detector::restart)
        .def_property_readonly("position", &detector::position)
        .def_property_readonly("settled", &detector::settled)
        .def_property_readonly("longest_lag", &detector::longest_lag)
        .def("take_hearings", &take_hearings);
}
