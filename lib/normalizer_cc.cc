#include "dsp/normalise.h"
#include "scheduling.h"

#include <gnuradio/io_signature.h>
#include <gnuradio/modclass/normalizer_cc.h>

#include <atomic>

namespace gr::modclass {
namespace {

constexpr int longest_window = 1 << 22;
constexpr int batch_samples = 1 << 15; // Fewer to a call, and waking the threads costs more than the work.

class normalizer_cc_impl : public normalizer_cc
{
public:
    normalizer_cc_impl(const std::string& mode, int window)
        : gr::block("normalizer_cc", gr::io_signature::make(1, 1, sizeof(gr_complex)),
                    gr::io_signature::make(1, 1, sizeof(gr_complex))),
          d_mode(dsp::scaling_named(mode)), d_window(window)
    {
        if (window < 1 || window > longest_window)
            throw std::invalid_argument("window must be from 1 to " + std::to_string(longest_window) + ", not " +
                                        std::to_string(window));
        set_output_multiple(window);
        set_min_output_buffer(0, 4L * std::max(window, batch_samples));
    }

    void set_mode(const std::string& mode) override { d_mode = dsp::scaling_named(mode); }

    void forecast(int noutput_items, gr_vector_int& required) override
    {
        required[0] = input_has_ended(*this) ? 1 : noutput_items;
    }

    int general_work(int noutput_items, gr_vector_int& available, gr_vector_const_void_star& inputs,
                     gr_vector_void_star& outputs) override
    {
        const auto* in = static_cast<const gr_complex*>(inputs[0]);
        auto* out = static_cast<gr_complex*>(outputs[0]);
        const bool is_last = is_rest_of_input(*this, available[0]);
        const int count = std::min(noutput_items, is_last ? available[0] : available[0] / d_window * d_window);
        for (int first = 0; first < count; first += d_window)
            dsp::normalise(dsp::sample_view(in + first, std::min(d_window, count - first)), out + first, d_mode);
        consume_each(count);
        return count;
    }

private:
    std::atomic<dsp::scaling> d_mode;
    int d_window;
};

} // namespace

normalizer_cc::sptr normalizer_cc::make(const std::string& mode, int window)
{
    return gnuradio::make_block_sptr<normalizer_cc_impl>(mode, window);
}

} // namespace gr::modclass
