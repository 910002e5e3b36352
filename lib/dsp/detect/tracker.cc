#include "tracker.h"

#include "../describe/describe.h"
#include "../fft.h"
#include "../stft.h"

namespace gr::modclass::dsp {
namespace {

constexpr int shortest_burst = 64;   // Anything briefer is an impulse.
constexpr int fewest_samples = 128;  // Decimation leaves at least these of a burst.
constexpr int first_excerpt = 32768; // In output samples.
constexpr int later_excerpt = 4096;
constexpr int unresolved_bins = 10; // The width of a narrower box says more of the window than of the signal.
constexpr int least_bins = 5;

band band_of(const box& found, int fft_size)
{
    return { found.bins.middle() / fft_size - 0.5F, static_cast<float>(found.bins.size()) / fft_size,
             found.density / found.noise };
}

extractor tuner_for(const box& found, int fft_size)
{
    const band place = band_of(found, fft_size);
    const int margin = found.bins.size() <= unresolved_bins ? 2 : 0;
    return { place.center, static_cast<float>(std::max(found.bins.size() + margin, least_bins)) / fft_size,
             found.frames.size() * fft_size / 2 / fewest_samples };
}

//! The box's first and last sample, to the precision of its bandwidth and not of a frame.
std::pair<int64_t, int64_t> exact_span(const box& found, const extractor& tuner, const window& view)
{
    const recording& input = view.input;
    const int64_t hop = view.fft_size / 2;
    const auto [first, end] = view.span_of(found);
    const float signal = found.power() / stft::noise_bins;
    const float noise = found.noise * view.fft_size / stft::noise_bins;
    const auto edge = [&](int64_t from, bool rising) {
        return find_edge(tuner, input, std::max(from, input.start), std::min(from + 3 * hop, input.end()), signal,
                         noise, rising);
    };
    const bool brief = found.frames.size() < 16;
    const int64_t start = found.frames.begin == 0 && !brief ? first : edge(first - hop, true);
    const int64_t stop = end + hop > input.end() && !brief ? input.end() : edge(end - 2 * hop, false);
    return { start, stop };
}

//! Leaves the line at 0 Hz in the samples where it is the carrier of this signal.
recording with_own_carrier(recording input, const box& found, int fft_size)
{
    const bool is_steady = found.frames.size() + 3 >= 2 * length(input.iq) / fft_size;
    if (!is_steady || std::abs(found.bins.middle() - fft_size / 2.0F) > 1 + 0.1F * found.bins.size())
        return input;
    const extractor tuner(0, static_cast<float>(std::max(found.bins.size(), least_bins)) / fft_size, fft_size);
    const int64_t count = std::min<int64_t>(length(input.iq), static_cast<int64_t>(first_excerpt) * tuner.decimation());
    const samples rest = tuner.read(input, input.end() - count, input.end());
    if (is_carrier(input.dc, mean(product(rest, rest)), found.power() / stft::noise_bins))
        input.dc = 0;
    return input;
}

//! A signal that was only checked may have been credited with this much of one that took over from it.
int64_t longest_overrun(const window& view) { return length(view.input.iq) / 8; }

//! A running mean in which a new value counts by `weight`.
void blend(sighting& state, band place, float power, float weight)
{
    state.occupied = { std::lerp(state.occupied.center, place.center, weight),
                       std::lerp(state.occupied.width, place.width, weight),
                       std::lerp(state.occupied.snr, place.snr, weight) };
    state.power = std::lerp(state.power, power, weight);
}

} // namespace

int tracker::heir_of(const track& known, const std::vector<box>& boxes, const window& view)
{
    int best = -1;
    float best_fit = 0;
    for (int k = 0; k < length(boxes); ++k) {
        const box& found = boxes[k];
        const auto [first, end] = view.span_of(found);
        const float fit = agreement(found.bins, known.bins);
        const bool was_seen = first < known.end() - 4L * view.fft_size;
        const bool nested =
            was_seen ? std::max(covered(found.bins, known.bins), covered(known.bins, found.bins)) > 0.5F
                     : fit > 0.7F || is_core_of(found.bins, known.bins) || is_core_of(known.bins, found.bins);
        const bool alike = found.backdrop || known.state.backdrop ? fit > 0.6F : nested;
        const bool meets = first <= known.end() + (fit > 0.5F ? known.patience : 0);
        const bool reaches = end + known.patience >= known.end();
        const bool falls_short = fit > 0.75F && end > known.end() - longest_overrun(view);
        if (meets && alike && (reaches || falls_short) && fit + (reaches ? 1 : 0) > best_fit) {
            best = k;
            best_fit = fit + (reaches ? 1 : 0);
        }
    }
    return best;
}

int64_t tracker::told_until(const box& found, const window& view) const
{
    const auto [first, end] = view.span_of(found);
    int64_t told = view.input.start;
    for (const track& known : d_tracks) {
        const bool alike = agreement(found.bins, known.bins) > 0.4F ||
                           (!known.state.backdrop && covered(found.bins, known.reach) > 0.7F);
        const int64_t shared = std::min({ end, known.end(), view.judged }) - std::max(first, known.state.sample_start);
        if (alike && shared > view.fft_size)
            told = std::max(told, known.end());
    }
    return told;
}

sighting tracker::extract(track& known, const box& found, const window& view) const
{
    const extractor& tuner = *known.tuner;
    const int64_t step = tuner.decimation();
    const int64_t fresh = std::max(known.extracted, view.input.start);
    const bool is_first = known.excerpts++ == 0;
    int64_t first = fresh;
    int64_t end = known.end();
    if (d_revisit > 0 && is_first) {
        first += std::max<int64_t>(end - first - first_excerpt * step, 0) / 2;
        end = std::min(end, first + first_excerpt * step);
    } else if (d_revisit > 0) {
        first = std::max({ end - later_excerpt * step, known.state.sample_start, view.input.start });
    }

    const recording input = with_own_carrier(view.input, found, view.fft_size);
    samples iq = tuner.read(input, first, end);
    band place = band_of(found, view.fft_size);
    const float noise = found.noise * view.fft_size / stft::noise_bins;
    float power = found.power() / stft::noise_bins + std::norm(input.dc - view.input.dc);
    if (found.frames.size() < 16) // Frames dilute a burst that is hardly longer than they are.
        power = std::max(mean_power(iq) - noise * tuner.passband(), power);
    if (found.bins.size() <= unresolved_bins && length(iq) >= shortest_frame) {
        const band fine =
            measure_band(power_spectrum(iq, fast_size(length(iq))), length(iq), 0.8F * tuner.passband() * step);
        if (fine.snr > 0)
            place = { static_cast<float>(tuner.center()) + fine.center / step, fine.width / step };
    }
    place.snr = power / (noise * place.width);
    blend(known.state, place, power, static_cast<float>(known.end() - known.extracted) / known.state.sample_count);
    known.extracted = d_revisit > 0 ? known.end() : first + length(iq) * step;

    sighting news = known.state;
    news.iq = std::move(iq);
    news.iq_start = first;
    news.decimation = tuner.decimation();
    news.tuning = tuner.center();
    news.iq_band = { static_cast<float>(place.center - tuner.center()) * step, place.width * step, place.snr };
    return news;
}

void tracker::follow(track* known, const box& found, const window& view, std::vector<sighting>& news)
{
    const auto [rough_first, rough_end] = view.span_of(found);
    const int64_t patience = std::min((found.patience + 3) * (view.fft_size / 2), length(view.input.iq) / 4);
    const bool goes_on = view.kept >= 0 && rough_end + patience > view.input.end();

    const bool is_new = known == nullptr;
    const int64_t told = is_new ? told_until(found, view) : 0;
    if (is_new) {
        const bool is_old_news =
            rough_end + 2 * patience <= view.judged || (told > view.input.start && rough_end <= told + patience);
        const bool can_wait = goes_on && rough_first >= std::max(view.kept, view.judged);
        if (is_old_news || can_wait)
            return;
    }

    // One tuning serves a transmission for as long as it fits, so that its samples join up.
    const bool retune = is_new || agreement(found.bins, known->bins) < 0.75F;
    const extractor tuner = retune ? tuner_for(found, view.fft_size) : *known->tuner;
    const auto [first, end] = exact_span(found, tuner, view);
    if (is_new) {
        const int64_t start = std::max(first, told);
        if (end - start < std::max(shortest_burst, shortest_frame * tuner.decimation()))
            return;
        known = &d_tracks.emplace_back(
            track{ { .id = d_next_id++, .sample_start = start }, found.bins, found.bins, start, 0, {} });
    } else if (end <= known->end() && goes_on) {
        return;
    }
    if (retune) {
        // A box that took in the whole band for a moment, as at a step in the gain, must not go on hiding the rest.
        known->reach = covered(known->reach, found.bins) < 0.35F ? found.bins : known->reach | found.bins;
        known->bins = found.bins;
        known->tuner = tuner;
    }
    known->patience = patience;
    const bool ended_sooner =
        !goes_on && !retune && end > std::max(known->end() - longest_overrun(view), known->state.sample_start);
    known->state.sample_count = (ended_sooner ? end : std::max(end, known->end())) - known->state.sample_start;
    known->state.backdrop = found.backdrop;
    known->state.rival = found.rival / stft::noise_bins;
    known->state.final = !goes_on;

    const int64_t unseen = known->end() - known->extracted;
    // Signals that were found together take turns from then on, so that no one window has them all to extract.
    const int64_t head_start = known->excerpts == 1 ? known->state.id % 5 * d_revisit / 5 : 0;
    if (is_new || unseen + head_start > d_revisit)
        news.push_back(extract(*known, found, view));
    else if (!goes_on)
        news.push_back(known->state);
}

void tracker::update(const std::vector<box>& boxes, const window& view, std::vector<sighting>& news)
{
    std::vector<bool> taken(boxes.size(), false);
    for (track& known : d_tracks) {
        const int heir = known.state.final ? -1 : heir_of(known, boxes, view);
        if (heir >= 0 && !taken[heir]) {
            taken[heir] = true;
            follow(&known, boxes[heir], view, news);
        }
    }
    for (size_t k = 0; k < boxes.size(); ++k)
        if (!taken[k])
            follow(nullptr, boxes[k], view, news);

    for (track& known : d_tracks) {
        if (!known.state.final && (view.kept < 0 || known.end() + known.patience < view.judged)) {
            known.state.final = true;
            news.push_back(known.state);
        }
    }
    std::erase_if(d_tracks,
                  [&](const track& known) { return known.state.final && (view.kept < 0 || known.end() < view.kept); });
}

} // namespace gr::modclass::dsp
