#include "detection_pdu.h"
#include "dsp/detect/detector.h"
#include "scheduling.h"

#include <gnuradio/io_signature.h>
#include <gnuradio/modclass/signal_detector.h>

namespace gr::modclass {
namespace {

const pmt::pmt_t pdus_port = pmt::intern("pdus");
const pmt::pmt_t command_port = pmt::intern("command");

constexpr int patient_buffer = 1 << 18;
constexpr int live_buffer = 1 << 22; // A radio goes on writing while a window is searched.
constexpr int most_backlog = live_buffer / 4 * 3;
constexpr int most_at_once = 1 << 19;
constexpr size_t most_waiting_pdus = 128;
constexpr double seconds_between_warnings = 10;
constexpr float widest_plateau = 0.75F; // A wider one is more likely the receiver's own passband.

class signal_detector_impl : public signal_detector
{
public:
    signal_detector_impl(double sample_rate, std::optional<double> center_freq, bool live, double settling, bool whole,
                         bool backdrops)
        : gr::block("signal_detector", gr::io_signature::make(1, 1, sizeof(gr_complex)),
                    gr::io_signature::make(0, 0, 0)),
          d_tracker(sample_rate, center_freq, settling), d_detector(sample_rate, whole), d_tuned{ sample_rate },
          d_live(live), d_backdrops(backdrops)
    {
        message_port_register_out(pdus_port);
        message_port_register_in(command_port);
        set_msg_handler(command_port, [this](const pmt::pmt_t& message) { obey(message); });
        reserve_input(*this, d_live ? live_buffer : patient_buffer);
    }

    void set_sample_rate(double sample_rate) override { d_tracker.set_sample_rate(sample_rate); }
    void set_center_freq(std::optional<double> center_freq) override { d_tracker.set_center_freq(center_freq); }
    void set_settling(double seconds) override { d_tracker.set_settling(seconds); }
    void set_ppm(double ppm) override { d_tracker.set_ppm(ppm); }
    void suspend() override { d_tracker.suspend(); }
    bool is_running() const override { return d_is_running; }
    double sample_rate() const override { return d_tracker.sample_rate(); }
    uint64_t samples() const override { return d_samples; }
    uint64_t shed_samples() const override { return d_shed; }
    uint64_t gaps() const override { return d_tracker.gaps(); }

    void end_signals() override
    {
        const std::scoped_lock lock(d_searching);
        send(d_detector.flush());
        d_tracker.interrupt();
    }

    bool start() override
    {
        if (d_live)
            d_tracker.start_clock();
        start_reading(*this);
        d_is_running = true;
        return true;
    }

    // After lock() or stop(), these wait in the subscriber's queue for the next start.
    bool stop() override
    {
        const std::scoped_lock lock(d_searching);
        send(d_detector.flush());
        reserve_input(*this, d_live ? live_buffer : patient_buffer);
        d_is_running = false;
        return true;
    }

    void forecast(int /*noutput_items*/, gr_vector_int& required) override
    {
        required[0] = input_has_ended(*this) ? 1 : 2;
    }

    int general_work(int /*noutput_items*/, gr_vector_int& available, gr_vector_const_void_star& inputs,
                     gr_vector_void_star& /*outputs*/) override
    {
        if (!d_live)
            wait_for_subscribers(*this, pdus_port, most_waiting_pdus);
        const std::scoped_lock lock(d_searching);
        d_tracker.arrived(available[0]);
        const bool is_last = is_rest_of_input(*this, std::min(available[0], most_at_once));
        const bool is_behind = d_live && available[0] > most_backlog;
        const int count = is_last ? available[0] : std::min(available[0] - 1, is_behind ? available[0] : most_at_once);
        const int searched = std::min(count, most_at_once);
        d_detector.set_hurry(d_live && available[0] > most_backlog / 2);
        search(static_cast<const gr_complex*>(inputs[0]), count, searched);
        if (is_last)
            send(d_detector.flush());
        d_shed += count - searched;
        d_samples += count;
        if (searched < count)
            warn_of_shedding();
        consume_each(count);
        return 0;
    }

private:
    //! Reads the tags of `count` samples, and searches the first `searched` of them.
    void search(const gr_complex* in, int count, int searched)
    {
        const auto origin = static_cast<int64_t>(d_samples);
        std::vector<gr::tag_t> tags;
        get_tags_in_window(tags, 0, 0, count);
        for (const capture_segment& part : d_tracker.advance(count, tags, nitems_read(0))) {
            const int64_t end = std::min(part.end, origin + searched);
            if (part.follows_break || part.first != d_detector.position()) {
                send(d_detector.flush());
                d_detector.restart(part.first, part.tuned.sample_rate);
            }
            d_tuned = part.tuned;
            if (part.first < end)
                send(d_detector.push(dsp::sample_view(in + (part.first - origin), end - part.first)));
            if (end < part.end)
                d_detector.skip(part.end - std::max(end, part.first));
        }
    }

    void send(const std::vector<dsp::detection>& news)
    {
        for (const dsp::detection& seen : news)
            if (d_backdrops || !seen.backdrop || seen.occupied.width < widest_plateau)
                message_port_pub(pdus_port, to_pdu(seen, d_tuned));
    }

    void warn_of_shedding()
    {
        if (computer_clock::now() < d_next_warning)
            return;
        d_next_warning = computer_clock::now() + seconds_between_warnings;
        d_logger->d_logger->warn("the detector cannot keep up: it has shed {} of {} samples", shed_samples(),
                                 samples());
    }

    void obey(const pmt::pmt_t& message)
    {
        try {
            d_tracker.command(message);
        } catch (const std::invalid_argument& error) {
            // spdlog's own: under C++20, no one way to call GNU Radio's wrapper compiles across 3.10.
            d_logger->d_logger->error("command refused: {}", error.what());
        }
    }

    std::mutex d_searching;
    tuning_tracker d_tracker;
    dsp::detector d_detector;
    tuning d_tuned; //!< Of the samples that the detector holds.
    bool d_live;
    bool d_backdrops;
    std::atomic<bool> d_is_running = false;
    std::atomic<uint64_t> d_samples = 0;
    std::atomic<uint64_t> d_shed = 0;
    double d_next_warning = 0;
};

} // namespace

signal_detector::sptr signal_detector::make(double sample_rate, std::optional<double> center_freq, bool live,
                                            double settling, bool whole, bool backdrops)
{
    return gnuradio::make_block_sptr<signal_detector_impl>(sample_rate, center_freq, live, settling, whole, backdrops);
}

} // namespace gr::modclass
