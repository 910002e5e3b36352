#include "extractor.h"

namespace gr::modclass::dsp {
namespace {

constexpr double revisit_seconds = 0.1;
constexpr int tracks_at_full_pace = 12; // More share the same number of excerpts a second.
constexpr int64_t excerpt_samples = 4096;
constexpr int64_t first_excerpt_samples = 32768;
constexpr int64_t least_excerpt_samples = 2048;
constexpr int64_t least_samples = 256;
constexpr double least_cycles = 32;      // A bare line is given this much band, to show that it is bare.
constexpr int64_t margin_samples = 2048; // Decoders such as rtl_433 learn the noise from a lead-in.

double passband_for(const box& place)
{
    return std::max(place.width(), least_cycles / static_cast<double>(place.time.size()));
}

int decimation_for(const box& place)
{
    const double most = std::min(0.5 / passband_for(place), static_cast<double>(place.time.size()) / least_samples);
    return static_cast<int>(std::bit_floor(static_cast<unsigned>(std::clamp(most, 1.0, 1e9))));
}

float strongest_beside(const track& known, const std::vector<track>& tracks)
{
    float most = 0;
    for (const track& other : tracks)
        if (!other.backdrop && other.id != known.id && (other.place.time & known.place.time).size() > 0)
            most = std::max(most, other.mean_power());
    return most;
}

} // namespace

channel extractor::channel_for(const box& place, int decimation) const
{
    const double width = decimation > 1 ? std::min(passband_for(place), 0.6 / decimation) : passband_for(place);
    return { center_of(place.band), width, decimation, d_sizes.block };
}

//! The tuning stays unless the signal has drifted, and the rate for as long as the signal fits.
void extractor::retune(feed& out, box place) const
{
    const channel& tuner = out.tuner;
    const double drift = std::abs(center_of(place.band) - tuner.center());
    if (drift + place.width() / 2 <= 0.58 * tuner.width())
        return;
    if (drift < place.width() / 4)
        place.band = passband{ tuner.center(), tuner.center() }.widened(drift + place.width() / 2);
    const bool fits = place.width() * tuner.decimation() <= 0.6;
    out.tuner = channel_for(place, fits ? tuner.decimation() : std::min(decimation_for(place), tuner.decimation()));
}

bool extractor::is_due(const feed& out, int64_t now, int open_tracks) const
{
    // A narrow signal cannot wait, or its samples would be gone before there were enough for an excerpt.
    const bool can_wait = !d_whole && least_excerpt_samples * out.tuner.decimation() < d_sizes.history / 3 * 2;
    const int64_t pace = std::min(d_sizes.samples_in(revisit_seconds), d_sizes.history / 3);
    const int64_t revisit = can_wait ? pace * std::max(open_tracks, tracks_at_full_pace) / tracks_at_full_pace : pace;
    return !out.sent || now + d_sizes.batch / 2 >= out.told_at + revisit;
}

period extractor::next_samples(const feed& out, const track& known, period available) const
{
    const int64_t decimation = out.tuner.decimation();
    const period time = known.place.time;
    const int64_t margin = d_whole ? margin_samples * decimation : 0;
    const period unsent =
        period{ out.sent.value_or(time.begin - margin), time.end + (out.is_done ? margin : 0) } & available;
    if (d_whole || (!out.sent && out.is_done))
        return unsent;
    const int64_t most = (out.sent ? excerpt_samples : first_excerpt_samples) * decimation;
    const bool is_obscured = known.backdrop && (known.has_changed || !known.is_confirmed());
    return { is_obscured ? unsent.end : std::max(unsent.begin, unsent.end - most), unsent.end };
}

std::vector<detection> extractor::news_of(const std::vector<track>& tracks, channeliser& stream, int64_t now, bool last,
                                          bool in_a_hurry)
{
    const auto open_tracks =
        static_cast<int>(std::ranges::count(tracks, false, &track::has_ended)) * (in_a_hurry ? 10 : 1);
    std::unordered_map<int64_t, feed> feeds;
    std::vector<detection> news;
    for (const track& known : tracks) {
        const box& place = known.place;
        auto kept = d_feeds.extract(known.id);
        feed& out = kept ? feeds.insert(std::move(kept)).position->second
                         : feeds.emplace(known.id, feed{ channel_for(place, decimation_for(place)) }).first->second;
        if (out.is_done)
            continue;
        retune(out, place);
        const int decimation = out.tuner.decimation();
        const period available = stream.available(out.tuner);
        const int64_t tail = d_whole ? std::min<int64_t>(margin_samples * decimation, d_sizes.beat) : 0;
        out.is_done = last || (known.has_ended &&
                               (available.end >= place.time.end + tail || now > place.time.end + 2 * d_sizes.beat));
        if (!out.is_done && (known.has_ended || !is_due(out, now, open_tracks)))
            continue;

        const period time = next_samples(out, known, available);
        out.sent = std::max(time.end, out.sent.value_or(time.begin));
        out.told_at = now;
        const auto width = static_cast<float>(place.width());
        const float snr = known.mean_snr();
        const double center = out.is_done ? known.mean_center() : center_of(place.band);
        news.push_back({
            .id = known.id,
            .final = out.is_done,
            .backdrop = known.backdrop,
            .score = known.score,
            .sample_start = place.time.begin,
            .sample_count = place.time.size(),
            .occupied = { static_cast<float>(center), width, snr },
            .power = known.mean_power(),
            .blocker = strongest_beside(known, tracks),
            .iq = stream.read(out.tuner, time),
            .iq_start = (time.begin + decimation - 1) / decimation * decimation,
            .decimation = decimation,
            .shift = out.tuner.center(),
            .iq_band = { static_cast<float>((center_of(place.band) - out.tuner.center()) * decimation),
                         std::min(width * static_cast<float>(decimation), 1.0F), snr },
        });
    }
    d_feeds = std::move(feeds);
    // Whether a backdrop is a signal decides what the boxes on it are, so backdrops come first.
    std::ranges::stable_sort(news, {},
                             [](const detection& seen) { return std::pair(!seen.backdrop, seen.sample_start); });
    return news;
}

} // namespace gr::modclass::dsp
