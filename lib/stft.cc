#include "dsp/stft.h"
#include "scheduling.h"
#include "tuning.h"

#include <gnuradio/io_signature.h>
#include <gnuradio/modclass/stft.h>

namespace gr::modclass {
namespace {

constexpr int batch_samples = 1 << 15; // Fewer to a call, and waking the threads costs more than the work.

class stft_impl : public stft
{
public:
    explicit stft_impl(dsp::stft transform)
        : gr::block("stft", gr::io_signature::make(1, 1, sizeof(gr_complex)),
                    gr::io_signature::make(1, 1, static_cast<int>(sizeof(float)) * transform.size())),
          d_transform(std::move(transform))
    {
        set_tag_propagation_policy(TPP_DONT);
        set_min_output_buffer(0, std::max(16 * batch_samples / d_transform.size(), 4));
        reserve();
    }

    bool start() override
    {
        start_reading(*this, d_transform.hop());
        return true;
    }

    bool stop() override
    {
        reserve();
        return true;
    }

    void forecast(int /*noutput_items*/, gr_vector_int& required) override
    {
        required[0] = d_owed + d_transform.size();
    }

    int general_work(int noutput_items, gr_vector_int& available, gr_vector_const_void_star& inputs,
                     gr_vector_void_star& outputs) override
    {
        const int hop = d_transform.hop();
        const dsp::sample_view in =
            dsp::sample_view(static_cast<const gr_complex*>(inputs[0]), available[0]).subspan(d_owed);
        const int frames = std::min(noutput_items, static_cast<int>(d_transform.frames_in(in.size())));
        d_transform.decibels(in.first((frames - 1) * hop + d_transform.size()), static_cast<float*>(outputs[0]));

        const int passed = d_owed + frames * hop;
        const int consumed = std::min(passed, available[0]);
        d_owed = passed - consumed;
        pass_tags(consumed);
        consume_each(consumed);
        return frames;
    }

private:
    //! The buffer before it must hold a frame and a hop, however they compare.
    void reserve() { reserve_input(*this, 2 * std::max(d_transform.size() + d_transform.hop(), batch_samples)); }

    void pass_tags(int count)
    {
        std::vector<gr::tag_t> tags;
        get_tags_in_window(tags, 0, 0, count);
        for (const gr::tag_t& tag : tags) {
            // A tag between two frames may come to light after the first has gone.
            const uint64_t frame = std::max(tag.offset / d_transform.hop(), nitems_written(0));
            add_item_tag(0, frame, tag.key, tag.value, tag.srcid);
            if (const std::optional<gr::tag_t> wrapped = wrapped_tuning(tag))
                add_item_tag(0, frame, wrapped->key, wrapped->value, tag.srcid);
        }
    }

    dsp::stft d_transform;
    int d_owed = 0; //!< Samples before the next frame, where the hop is longer than a frame.
};

} // namespace

stft::sptr stft::make(int fft_size, int hop) { return gnuradio::make_block_sptr<stft_impl>(dsp::stft(fft_size, hop)); }

} // namespace gr::modclass
