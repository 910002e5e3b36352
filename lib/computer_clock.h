// When a live stream's samples were taken, judged by when they arrive.
#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>

namespace gr::modclass {

//! Drivers deliver samples in large buffers, some late and none early. So the promptest of the recent arrivals dates
//! the stream. Old ones are forgotten, since a radio's reference drifts. Times are in seconds, as now() gives them.
class computer_clock
{
public:
    static double now() { return seconds_on<std::chrono::steady_clock>(); }
    static double unix_time(double seconds) { return seconds + (seconds_on<std::chrono::system_clock>() - now()); }

    //! All samples before `end` are here. A `sample_rate` of 1 is unknown, and is measured.
    void arrived(int64_t end, double sample_rate)
    {
        d_latest = { end, now() };
        if (!is_set())
            restart();
        const auto counted = static_cast<double>(std::max<int64_t>(end - d_first.sample, 1));
        d_period = sample_rate == 1 ? (d_latest.seconds - d_first.seconds) / counted : 1 / sample_rate;
        if (const double age = d_latest.seconds - d_turned; age > memory) {
            d_earlier = age > 2 * memory ? d_latest : d_recent;
            d_recent = d_latest;
            d_turned = d_latest.seconds;
        }
        d_recent = prompter(d_recent, d_latest);
    }

    //! Samples were lost or the rate has changed, so only the latest arrival holds.
    void restart()
    {
        d_first = d_earlier = d_recent = d_latest;
        d_turned = d_latest.seconds;
    }

    bool is_set() const { return d_first.sample > 0; }
    double period() const { return d_period; }
    double time_of(int64_t sample) const { return time_by(prompter(d_earlier, d_recent), sample); }

    //! Samples from this one on were taken after that time. An unreported loss only moves it later.
    int64_t first_after(double seconds) const { return sample_by(prompter(d_earlier, d_recent), seconds); }

    //! Samples up to this one were taken before that time. An unreported loss only moves it earlier.
    int64_t last_before(double seconds) const { return sample_by(d_latest, seconds); }

private:
    struct arrival {
        int64_t sample = 0;
        double seconds = 0;
    };

    static constexpr double memory = 2;

    template <typename Clock>
    static double seconds_on()
    {
        return std::chrono::duration<double>(Clock::now().time_since_epoch()).count();
    }

    double time_by(arrival known, int64_t sample) const
    {
        return known.seconds + static_cast<double>(sample - known.sample) * d_period;
    }

    int64_t sample_by(arrival known, double seconds) const
    {
        return known.sample + (d_period > 0 ? std::llround((seconds - known.seconds) / d_period) : 0);
    }

    arrival prompter(arrival one, arrival other) const
    {
        return time_by(one, other.sample) < other.seconds ? one : other;
    }

    arrival d_first, d_latest;
    arrival d_earlier, d_recent; //!< The promptest before and since `d_turned`.
    double d_turned = 0;
    double d_period = 0;
};

} // namespace gr::modclass
