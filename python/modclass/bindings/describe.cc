#include "arrays.h"

#include "dsp/describe/describe.h"
#include "stages.h"

#include <pybind11/stl.h>

namespace py = pybind11;
using namespace gr::modclass::dsp;

namespace {

py::tuple describe_frames(const array<sample>& frames, const std::vector<std::string>& groups,
                          std::optional<band> known, bool measure)
{
    if (frames.ndim() != 2)
        throw py::value_error("frames must have the shape [n, samples]");
    const size_t count = frames.shape(0);
    const size_t size = frames.shape(1);
    const describer chosen(groups, measure);
    const size_t width = chosen.feature_count();
    array<float> features({ count, width });
    const std::span out(features.mutable_data(), count * width);
    std::vector<parameters> found(count);
    {
        const py::gil_scoped_release unlocked;
        for (size_t k = 0; k < count; ++k)
            found[k] = chosen.describe(view(frames).subspan(k * size, size), known, out.subspan(k * width, width));
    }
    return py::make_tuple(features, std::move(found));
}

} // namespace

void bind_describe(py::module_& module)
{
    py::class_<band>(module, "Band")
        .def(py::init<float, float, float>(), py::arg("center"), py::arg("width"), py::arg("snr"))
        .def_readonly("center", &band::center)
        .def_readonly("width", &band::width)
        .def_readonly("snr", &band::snr);
    py::class_<line>(module, "Line")
        .def_readonly("frequency", &line::frequency)
        .def_readonly("strength", &line::strength);
    py::class_<parameters>(module, "Parameters")
        .def_readonly("occupied", &parameters::occupied)
        .def_readonly("symbol_clock", &parameters::symbol_clock)
        .def_readonly("shift_clock", &parameters::shift_clock)
        .def_readonly("offset_clock", &parameters::offset_clock)
        .def_readonly("deviation", &parameters::deviation)
        .def_readonly("pulse_width", &parameters::pulse_width)
        .def_readonly("gap_width", &parameters::gap_width)
        .def_readonly("carrier", &parameters::carrier)
        .def_readonly("mean_frequency", &parameters::mean_frequency)
        .def_readonly("middle_tone", &parameters::middle_tone)
        .def_readonly("squared_carrier", &parameters::squared_carrier)
        .def_readonly("offset_carrier", &parameters::offset_carrier)
        .def_readonly("fourth_carrier", &parameters::fourth_carrier)
        .def_property_readonly("symbols", samples_of(&parameters::symbols));

    module.def("describe", &describe_frames, py::arg("frames"), py::arg("groups"), py::arg("band") = py::none(),
               py::arg("measure") = false);
    py::dict groups;
    for (const auto& [name, size] : feature_groups())
        groups[py::str(name)] = size;
    module.attr("FEATURE_GROUPS") = groups;
    module.attr("SHORTEST_FRAME") = shortest_frame;
    module.attr("LONGEST_FRAME") = longest_frame;
}
