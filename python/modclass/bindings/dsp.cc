// lib/dsp for NumPy. The GIL is released around all work on samples. modclass_python.pyi documents each call.
#include "arrays.h"
#include "dsp/describe/describe.h"
#include "dsp/detect/detector.h"
#include "dsp/normalise.h"
#include "dsp/stft.h"

#include <pybind11/stl.h>

namespace py = pybind11;
using namespace gr::modclass::dsp;

namespace {

//! A property that shows an object's samples to NumPy without copying them.
template <typename Owner>
auto samples_of(samples Owner::*member)
{
    return [member](const py::object& owner) {
        const samples& values = owner.cast<const Owner&>().*member;
        return array<sample>(length(values), values.data(), owner);
    };
}

template <typename T>
array<T> normalise_rows(const array<T>& rows, const std::string& mode)
{
    const scaling kind = scaling_named(mode);
    const size_t width = rows.shape(rows.ndim() - 1);
    array<T> result(std::vector(rows.shape(), rows.shape() + rows.ndim()));
    T* out = result.mutable_data();
    const std::span<const T> in = view(rows);
    const py::gil_scoped_release unlocked;
    for (size_t first = 0; first < in.size(); first += width)
        normalise(in.subspan(first, width), out + first, kind);
    return result;
}

array<float> spectrogram(const array<sample>& iq, int fft_size, int hop)
{
    stft transform(fft_size, hop);
    array<float> rows({ transform.frames_in(iq.size()), static_cast<size_t>(fft_size) });
    float* out = rows.mutable_data();
    const py::gil_scoped_release unlocked;
    transform.decibels(view(iq), out);
    return rows;
}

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
        .def_readonly("blocker", &detection::blocker)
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
             py::arg("judge").noconvert() = py::none(), py::keep_alive<1, 5>())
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

} // namespace

PYBIND11_MODULE(modclass_python, module)
{
    module.def("normalise", &normalise_rows<float>, py::arg("rows").noconvert(), py::arg("mode") = "rms");
    module.def("normalise", &normalise_rows<sample>, py::arg("rows"), py::arg("mode") = "rms");
    module.def("spectrogram", &spectrogram, py::arg("iq"), py::arg("fft_size"), py::arg("hop"));
    bind_describe(module);
    bind_detect(module);
}
