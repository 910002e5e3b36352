// lib/dsp for NumPy. The GIL is released around all work on samples. modclass_python.pyi documents each call.
#include "arrays.h"
#include "dsp/normalise.h"
#include "dsp/stft.h"
#include "stages.h"

namespace py = pybind11;
using namespace gr::modclass::dsp;

namespace {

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

} // namespace

PYBIND11_MODULE(modclass_python, module)
{
    module.def("normalise", &normalise_rows<float>, py::arg("rows").noconvert(), py::arg("mode") = "rms");
    module.def("normalise", &normalise_rows<sample>, py::arg("rows"), py::arg("mode") = "rms");
    module.def("spectrogram", &spectrogram, py::arg("iq"), py::arg("fft_size"), py::arg("hop"));
    bind_describe(module);
    bind_detect(module);
    bind_measure(module);
}
