#include "tuning.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>
#include <utility>

namespace gr::modclass {
namespace {

const pmt::pmt_t rx_time = pmt::intern("rx_time");
const pmt::pmt_t rx_rate = pmt::intern("rx_rate");
const pmt::pmt_t rx_freq = pmt::intern("rx_freq");
const pmt::pmt_t wrapper = pmt::intern("modclass_tuning");
const pmt::pmt_t freq_command = pmt::intern("freq");
const pmt::pmt_t rate_command = pmt::intern("rate");

constexpr double highest_hertz = 1e12;
constexpr double longest_settling = 60;
constexpr double most_ppm = 1000;

bool is_rate(double value) { return value > 0 && value < highest_hertz; }
bool is_frequency(double value) { return std::abs(value) < highest_hertz; }

void require(bool holds, const std::string& rule, double value)
{
    if (!holds)
        throw std::invalid_argument(rule + ", not " + std::to_string(value));
}

//! NaN for anything but a real number.
double number(const pmt::pmt_t& value)
{
    if (pmt::is_uint64(value))
        return static_cast<double>(pmt::to_uint64(value));
    return pmt::is_real(value) || pmt::is_integer(value) ? pmt::to_double(value) : NAN;
}

} // namespace

std::optional<gr::tag_t> wrapped_tuning(const gr::tag_t& tag)
{
    if (tag.key != rx_time && tag.key != rx_rate && tag.key != rx_freq)
        return {};
    gr::tag_t wrapped = tag;
    wrapped.key = wrapper;
    wrapped.value = pmt::make_tuple(pmt::from_uint64(tag.offset), tag.key, tag.value);
    return wrapped;
}

std::vector<gr::tag_t> unwrapped_tunings(const std::vector<gr::tag_t>& tags)
{
    std::vector<gr::tag_t> tunings;
    for (const gr::tag_t& tag : tags) {
        if (tag.key != wrapper)
            continue;
        gr::tag_t& inner = tunings.emplace_back();
        inner.offset = pmt::to_uint64(pmt::tuple_ref(tag.value, 0));
        inner.key = pmt::tuple_ref(tag.value, 1);
        inner.value = pmt::tuple_ref(tag.value, 2);
    }
    return tunings;
}

tuning_tracker::tuning_tracker(double sample_rate, std::optional<double> center_freq, double settling)
{
    set_sample_rate(sample_rate);
    set_settling(settling);
    set_center_freq(center_freq);
}

void tuning_tracker::set_sample_rate(double sample_rate)
{
    require(is_rate(sample_rate), "sample_rate must be a positive number", sample_rate);
    const std::scoped_lock lock(d_mutex);
    if (sample_rate != d_rate)
        d_rate_was_set = d_position > 0;
    change_rate(sample_rate);
}

void tuning_tracker::set_center_freq(std::optional<double> center_freq)
{
    require(is_frequency(center_freq.value_or(0)), "center_freq must be a frequency in hertz", center_freq.value_or(0));
    const std::scoped_lock lock(d_mutex);
    if (!has_begun()) {
        d_freq = center_freq;
        d_events.clear();
        return;
    }
    if (!(d_events.empty() ? d_suspended : !d_events.back().resumes)) {
        if (center_freq == (d_events.empty() ? d_freq : d_events.back().center_freq))
            return;
        d_events.push_back({ .resumes = false, .sample = d_position }); // Nothing tells when the tuner left.
    }
    d_events.push_back({ .resumes = true, .center_freq = center_freq });
}

void tuning_tracker::set_settling(double seconds)
{
    require(seconds >= 0 && seconds <= longest_settling, "settling must be from 0 to 60 seconds", seconds);
    const std::scoped_lock lock(d_mutex);
    d_settling = seconds;
}

void tuning_tracker::set_ppm(double ppm)
{
    require(std::abs(ppm) <= most_ppm, "ppm must be from -1000 to 1000", ppm);
    const std::scoped_lock lock(d_mutex);
    d_ppm = ppm;
}

void tuning_tracker::suspend()
{
    const std::scoped_lock lock(d_mutex);
    d_events.push_back({ .resumes = false });
}

double tuning_tracker::sample_rate() const
{
    const std::scoped_lock lock(d_mutex);
    return d_rate;
}

void tuning_tracker::start_clock()
{
    const std::scoped_lock lock(d_mutex);
    d_computer.emplace();
}

void tuning_tracker::arrived(int64_t waiting)
{
    const std::scoped_lock lock(d_mutex);
    if (!d_computer)
        return;
    d_computer->arrived(d_position + waiting, d_rate);
    for (tuner_event& event : d_events) {
        const int64_t sample =
            event.resumes ? d_computer->first_after(event.seconds) : d_computer->last_before(event.seconds);
        if (!event.sample && sample <= d_position + waiting)
            event.sample = sample;
    }
}

void tuning_tracker::interrupt()
{
    const std::scoped_lock lock(d_mutex);
    d_broken = true;
    d_whole_seconds.reset();
    if (d_computer)
        d_computer.emplace();
}

void tuning_tracker::command(const pmt::pmt_t& message)
{
    const bool is_one = pmt::is_pair(message) && pmt::is_symbol(pmt::car(message));
    for (pmt::pmt_t rest = is_one ? pmt::list1(message) : message; pmt::is_pair(rest); rest = pmt::cdr(rest)) {
        if (!pmt::is_pair(pmt::car(rest)))
            continue;
        if (pmt::caar(rest) == freq_command)
            set_center_freq(number(pmt::cdar(rest)));
        else if (pmt::caar(rest) == rate_command)
            set_sample_rate(number(pmt::cdar(rest)));
    }
}

void tuning_tracker::change_rate(double sample_rate)
{
    if (sample_rate == d_rate)
        return;
    d_fraction += static_cast<double>(d_position - std::exchange(d_anchor, d_position)) / d_rate;
    d_rate = sample_rate;
    d_broken = true;
    if (d_computer)
        d_computer->restart();
}

bool tuning_tracker::agrees_with_count(uint64_t whole, double fraction) const
{
    if (!d_whole_seconds || d_rate == 1)
        return true;
    const auto counted = static_cast<double>(d_position - d_anchor);
    const double seconds = static_cast<double>(static_cast<int64_t>(whole - *d_whole_seconds)) + fraction - d_fraction;
    return std::abs(seconds * d_rate - counted) <= 0.9 + 1e-9 * counted;
}

// SoapyRTLSDR 0.3.3 counts a tick for each byte, and a sample has two.
bool tuning_tracker::runs_at_double_speed(double seconds)
{
    if (!d_computer)
        return false;
    const double computer_seconds = d_computer->time_of(d_position);
    if (!d_first_readings)
        d_first_readings = { seconds, computer_seconds };
    const double elapsed = computer_seconds - d_first_readings->second;
    return std::abs(seconds - d_first_readings->first - 2 * elapsed) < elapsed / 2;
}

void tuning_tracker::settle_from(int64_t sample)
{
    d_broken = true;
    d_usable_from = std::max(d_usable_from, sample + static_cast<int64_t>(std::llround(d_settling * d_rate)));
}

void tuning_tracker::apply(const tuner_event& event)
{
    d_suspended = !event.resumes;
    if (event.resumes) {
        d_freq = event.center_freq;
        d_awaiting_tag = true;
        settle_from(d_position);
    }
}

// A tag whose value is not what UHD would send is passed over.
void tuning_tracker::stamp::read(const gr::tag_t& tag)
{
    if (tag.key == rx_rate && is_rate(number(tag.value))) {
        rate = number(tag.value);
    } else if (tag.key == rx_freq && is_frequency(number(tag.value))) {
        freq = number(tag.value);
    } else if (tag.key == rx_time && pmt::is_tuple(tag.value) && pmt::length(tag.value) == 2) {
        const double whole = number(pmt::tuple_ref(tag.value, 0));
        const double fraction = number(pmt::tuple_ref(tag.value, 1));
        if (whole >= 0 && whole < 1e15 && std::isfinite(fraction))
            time = { static_cast<uint64_t>(whole), fraction };
    }
}

void tuning_tracker::apply(stamp tagged)
{
    // Soapy tags a buffer with the frequency as it is read, though the samples may be from before the retune.
    if (tagged.freq && tagged.freq != d_freq && !d_suspended && !d_events.empty()) {
        if (d_position > 0)
            return;
        tagged.freq.reset();
    }
    const bool moved = tagged.freq && tagged.freq != d_freq;
    const bool is_retuning =
        moved || tagged.rate.value_or(d_rate) != d_rate || d_suspended || d_position <= d_usable_from;
    // After an overflow, a radio with no clock only repeats its rate and its frequency.
    const bool follows_on =
        tagged.time ? agrees_with_count(tagged.time->first, tagged.time->second) : !(tagged.rate && tagged.freq);
    d_broken |= !follows_on;
    if (!follows_on && !is_retuning) {
        ++d_gaps;
        if (d_computer)
            d_computer->restart();
    }
    if (tagged.time) {
        std::tie(d_whole_seconds, d_fraction) = *tagged.time;
        d_anchor = d_position;
        d_clock_is_wrong = runs_at_double_speed(static_cast<double>(tagged.time->first) + d_fraction) && !follows_on;
    }
    if (tagged.rate)
        change_rate(*tagged.rate);
    if (tagged.freq) {
        d_freq = tagged.freq;
        if ((std::exchange(d_awaiting_tag, false) || moved) && d_position > 0)
            settle_from(d_position);
    }
}

tuning tuning_tracker::now() const
{
    tuning tuned = { d_rate, {}, {}, d_anchor };
    if (d_freq)
        tuned.center_freq = *d_freq * (1 + d_ppm * 1e-6);
    if (d_whole_seconds && !d_clock_is_wrong)
        tuned.seconds = static_cast<double>(*d_whole_seconds) + d_fraction;
    if (d_computer && d_computer->is_set()) {
        tuned.computer_seconds = computer_clock::unix_time(d_computer->time_of(d_anchor));
        tuned.computer_period = d_computer->period();
    }
    return tuned;
}

std::vector<capture_segment> tuning_tracker::advance(int64_t count, const std::vector<gr::tag_t>& tags,
                                                     uint64_t tag_origin)
{
    const std::scoped_lock lock(d_mutex);
    const int64_t first = d_position;
    // What was already waiting was received before the user's change.
    if (std::exchange(d_rate_was_set, false))
        settle_from(first + count);
    for (tuner_event& event : d_events)
        if (!d_computer && !event.sample)
            event.sample = event.resumes ? first + count : first;

    std::map<int64_t, stamp> stamps;
    for (const gr::tag_t& tag : tags)
        stamps[first + std::clamp<int64_t>(static_cast<int64_t>(tag.offset - tag_origin), 0, count)].read(tag);

    std::vector<capture_segment> segments;
    const auto take_until = [&](int64_t end) {
        const int64_t begin = d_suspended ? end : std::max(d_position, d_usable_from);
        if (begin < end && (segments.empty() || d_broken))
            segments.push_back({ begin, end, std::exchange(d_broken, false), now() });
        else if (begin < end)
            segments.back() = { segments.back().first, end, segments.back().follows_break, now() };
        d_position = std::max(d_position, end);
    };
    const auto reach = [&](int64_t end) {
        for (; !d_events.empty() && d_events.front().sample.value_or(end + 1) <= end; d_events.pop_front()) {
            take_until(d_events.front().sample.value_or(end));
            apply(d_events.front());
        }
        take_until(end);
    };
    for (const auto& [sample, tagged] : stamps) {
        reach(sample);
        apply(tagged);
    }
    reach(first + count);
    return segments;
}

} // namespace gr::modclass
