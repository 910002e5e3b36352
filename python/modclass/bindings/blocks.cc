// The C++ blocks, and what the Python ones share with them. blocks_python.pyi documents each call.
#include "arrays.h"
#include "detection_pdu.h"
#include "log_tap.h"
#include "scheduling.h"

#include <gnuradio/modclass/normalizer_cc.h>
#include <gnuradio/modclass/signal_detector.h>
#include <gnuradio/modclass/stft.h>
#include <pybind11/stl.h>

namespace py = pybind11;
using namespace gr::modclass;

namespace {

template <typename Block>
using block_class = py::class_<Block, gr::block, gr::basic_block, std::shared_ptr<Block>>;

void bind_blocks(py::module_& module)
{
    block_class<normalizer_cc>(module, "normalizer_cc", "Scales each window of a complex stream by its own level.")
        .def(py::init(&normalizer_cc::make), py::arg("mode") = "rms", py::arg("window") = normalizer_cc::default_window)
        .def("set_mode", &normalizer_cc::set_mode, py::arg("mode"));
    block_class<stft>(module, "stft", "Power spectra of a complex stream in dB, with DC in the middle.")
        .def(py::init(&stft::make), py::arg("fft_size"), py::arg("hop"));
    block_class<signal_detector>(module, "signal_detector", "Sends each signal in a complex stream as an IQ PDU.")
        .def(py::init(&signal_detector::make), py::arg("sample_rate"), py::arg("center_freq") = py::none(),
             py::arg("live") = false, py::arg("settling") = signal_detector::default_settling, py::arg("whole") = false,
             py::arg("backdrops") = false)
        .def("set_sample_rate", &signal_detector::set_sample_rate, py::arg("sample_rate"))
        .def("set_center_freq", &signal_detector::set_center_freq, py::arg("center_freq"))
        .def("set_settling", &signal_detector::set_settling, py::arg("seconds"))
        .def("set_ppm", &signal_detector::set_ppm, py::arg("ppm"))
        .def("suspend", &signal_detector::suspend)
        .def("end_signals", &signal_detector::end_signals, py::call_guard<py::gil_scoped_release>())
        .def("is_running", &signal_detector::is_running)
        .def("sample_rate", &signal_detector::sample_rate)
        .def("samples", &signal_detector::samples)
        .def("shed_samples", &signal_detector::shed_samples)
        .def("gaps", &signal_detector::gaps);
    module.attr("SETTLING") = signal_detector::default_settling;
}

void bind_tuning(py::module_& module)
{
    py::class_<tuning>(module, "StreamTuning")
        .def_readonly("sample_rate", &tuning::sample_rate)
        .def_readonly("center_freq", &tuning::center_freq)
        .def_readonly("seconds", &tuning::seconds)
        .def_readonly("anchor", &tuning::anchor)
        .def_readonly("computer_seconds", &tuning::computer_seconds);
    py::class_<capture_segment>(module, "CaptureSegment")
        .def_readonly("first", &capture_segment::first)
        .def_readonly("end", &capture_segment::end)
        .def_readonly("follows_break", &capture_segment::follows_break)
        .def_readonly("tuned", &capture_segment::tuned);
    py::class_<tuning_tracker>(module, "TuningTracker")
        .def(py::init<double, std::optional<double>, double>())
        .def("set_sample_rate", &tuning_tracker::set_sample_rate)
        .def("set_center_freq", &tuning_tracker::set_center_freq)
        .def("set_settling", &tuning_tracker::set_settling)
        .def("command", &tuning_tracker::command)
        .def("start_clock", &tuning_tracker::start_clock)
        .def("arrived", &tuning_tracker::arrived)
        .def("advance", &tuning_tracker::advance);
    module.def("unwrapped_tunings", &unwrapped_tunings);
}

pmt::pmt_t to_pmt(const py::handle& value)
{
    if (value.is_none())
        return pmt::PMT_NIL;
    if (py::isinstance<py::bool_>(value))
        return pmt::from_bool(value.cast<bool>());
    if (py::isinstance<py::int_>(value))
        return pmt::from_long(value.cast<long>());
    if (py::isinstance<py::str>(value))
        return pmt::intern(value.cast<std::string>());
    if (py::isinstance<py::list>(value)) {
        pmt::pmt_t items = pmt::make_vector(py::len(value), pmt::PMT_NIL);
        for (size_t index = 0; const py::handle item : value)
            pmt::vector_set(items, index++, to_pmt(item));
        return items;
    }
    if (py::isinstance<py::dict>(value)) {
        pmt::pmt_t fields = pmt::make_dict();
        for (const auto& [name, item] : value.cast<py::dict>())
            fields = pmt::acons(to_pmt(name), to_pmt(item), fields);
        return fields;
    }
    return pmt::from_double(value.cast<double>());
}

//! None for anything but one number, truth value or symbol.
py::object scalar_of(const pmt::pmt_t& value)
{
    if (pmt::is_bool(value))
        return py::bool_(pmt::to_bool(value));
    if (pmt::is_integer(value))
        return py::int_(pmt::to_long(value));
    if (pmt::is_uint64(value))
        return py::int_(pmt::to_uint64(value));
    if (pmt::is_real(value))
        return py::float_(pmt::to_double(value));
    if (pmt::is_symbol(value))
        return py::str(pmt::symbol_to_string(value));
    return py::none();
}

template <typename Convert>
py::dict fields_of(const pmt::pmt_t& dictionary, Convert convert)
{
    py::dict fields;
    for (pmt::pmt_t rest = pmt::dict_items(dictionary); pmt::is_pair(rest); rest = pmt::cdr(rest))
        fields[scalar_of(pmt::caar(rest))] = convert(pmt::cdar(rest));
    return fields;
}

//! A scalar, or a vector or a dictionary of them. An empty dictionary is PMT_NIL, and so None.
py::object field_of(const pmt::pmt_t& value)
{
    if (pmt::is_vector(value)) {
        py::list items;
        for (size_t index = 0; index < pmt::length(value); ++index)
            items.append(scalar_of(pmt::vector_ref(value, index)));
        return items;
    }
    return pmt::is_pair(value) && pmt::is_dict(value) ? fields_of(value, scalar_of) : scalar_of(value);
}

// GNU Radio's own conversions go through Python for each field and each sample.
void bind_pdus(py::module_& module)
{
    module.def("read_detection", &from_pdu);
    module.def("read_samples", [](const pmt::pmt_t& vector) {
        size_t count = 0;
        const gr_complex* iq = pmt::c32vector_elements(vector, count);
        return array<gr_complex>(static_cast<py::ssize_t>(count), iq);
    });
    module.def("read_fields", [](const pmt::pmt_t& metadata) { return fields_of(metadata, field_of); });
    module.def("make_pdu", [](const py::dict& fields, const array<float>& values) {
        return pmt::cons(to_pmt(fields), pmt::init_f32vector(values.size(), values.data()));
    });
}

void bind_scheduling(py::module_& module)
{
    module.def("input_has_ended", &input_has_ended);
    module.def("is_rest_of_input", &is_rest_of_input);
    module.def("reserve_input", &reserve_input);
    module.def("start_reading", [](gr::block& block) { start_reading(block); });
    module.def("take_messages", [](gr::block& block, const pmt::pmt_t& port) {
        std::vector<pmt::pmt_t> messages;
        while (const pmt::pmt_t next = block.delete_head_nowait(port))
            messages.push_back(next);
        return messages;
    });
    module.def("is_in_a_flowgraph", [](gr::block& block) { return block.weak_from_this().use_count() > 1; });
}

void bind_log(py::module_& module)
{
    module.def("defer_aborts", &log_tap::defer_aborts);
    module.def("take_log", [] {
        py::list entries;
        for (const log_entry& entry : log_tap::instance().take()) // A driver's words need not be UTF-8.
            entries.append(py::make_tuple(py::bytes(entry.text), entry.is_fatal));
        return entries;
    });
}

} // namespace

PYBIND11_MODULE(blocks_python, module)
{
    py::module_::import("gnuradio.gr"); // It registers the base classes.
    py::module_::import("gnuradio.modclass.modclass_python");
    bind_blocks(module);
    bind_tuning(module);
    bind_pdus(module);
    bind_scheduling(module);
    bind_log(module);
}
