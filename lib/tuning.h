// What a stream's tags and its user tell of how it is received, and where it breaks.
#pragma once

#include "computer_clock.h"

#include <gnuradio/tags.h>

#include <atomic>
#include <deque>
#include <mutex>
#include <optional>

namespace gr::modclass {

struct tuning {
    double sample_rate = 1; //!< 1 is unknown.
    std::optional<double> center_freq;
    std::optional<double> seconds; //!< The radio's clock at the sample `anchor`.
    int64_t anchor = 0;
    std::optional<double> computer_seconds; //!< The computer's clock there, in Unix time. Only a live stream has it.
    double computer_period = 0;             //!< Its seconds for each sample, which are known even if the rate is not.
};

//! Samples that were received without a break, at one tuning. Indices count from the start of the stream.
struct capture_segment {
    int64_t first;
    int64_t end;
    bool follows_break;
    tuning tuned;
};

//! The tag that carries a tuning tag and its exact sample through a decimator, if `tag` is one.
std::optional<gr::tag_t> wrapped_tuning(const gr::tag_t& tag);

//! The tuning tags that were wrapped among these, at their own samples.
std::vector<gr::tag_t> unwrapped_tunings(const std::vector<gr::tag_t>& tags);

//! Cuts a stream at gaps and retunes, and leaves out the time in which the tuner settles.
//! The setters and getters are safe from any thread.
class tuning_tracker
{
public:
    //! \throws std::invalid_argument for a value that no radio has; so do the setters.
    tuning_tracker(double sample_rate, std::optional<double> center_freq, double settling);

    void set_sample_rate(double sample_rate);
    void set_center_freq(std::optional<double> center_freq);
    void set_settling(double seconds);

    //! How fast the radio's reference runs, in parts per million. Frequencies on the air are corrected by it.
    void set_ppm(double ppm);

    //! Leaves out all samples until set_center_freq().
    void suspend();

    //! Takes `freq` and `rate`, as UHD's own port does, from a pair or a dictionary.
    void command(const pmt::pmt_t& message);

    //! The stream is live from now on: the computer's clock dates it, and tells which samples a retune caught.
    void start_clock();

    //! Before each advance() of a live stream: this many samples are waiting.
    void arrived(int64_t waiting);

    //! The source has paused, so the next sample follows a break of unknown length.
    void interrupt();

    //! The usable parts of the next `count` samples, whose tags count the first of them as `tag_origin`.
    std::vector<capture_segment> advance(int64_t count, const std::vector<gr::tag_t>& tags, uint64_t tag_origin);

    double sample_rate() const;
    uint64_t gaps() const { return d_gaps; }

private:
    //! Half of a retune by the user. It waits for its place in the stream, which may be buffers behind the radio.
    struct tuner_event {
        bool resumes;
        std::optional<double> center_freq;
        double seconds = computer_clock::now();
        std::optional<int64_t> sample;
    };

    //! The tags of one sample.
    struct stamp {
        std::optional<double> rate, freq;
        std::optional<std::pair<uint64_t, double>> time;

        void read(const gr::tag_t& tag);
    };

    bool has_begun() const { return d_position > 0 || d_computer; }
    void apply(const tuner_event& event);
    void apply(stamp tagged);
    void change_rate(double sample_rate);
    bool agrees_with_count(uint64_t whole, double fraction) const;
    bool runs_at_double_speed(double seconds);
    void settle_from(int64_t sample);
    tuning now() const;

    mutable std::mutex d_mutex;
    double d_rate = 1;
    std::optional<double> d_freq;
    double d_settling = 0;
    double d_ppm = 0;

    // One double would lose a quarter of a microsecond, which is many samples.
    std::optional<uint64_t> d_whole_seconds;
    double d_fraction = 0;
    int64_t d_anchor = 0;
    bool d_clock_is_wrong = false;
    std::optional<std::pair<double, double>> d_first_readings; //!< Of the radio's clock and the computer's.
    std::optional<computer_clock> d_computer;

    int64_t d_position = 0;
    int64_t d_usable_from = 0;
    bool d_broken = false;
    bool d_suspended = false;
    bool d_rate_was_set = false; //!< By the user, since the last advance().
    bool d_awaiting_tag = false; //!< The radio has yet to mark the sample at which it obeyed them.
    std::deque<tuner_event> d_events;
    std::atomic<uint64_t> d_gaps = 0;
};

} // namespace gr::modclass
