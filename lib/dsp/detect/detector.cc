#include "detector.h"

#include "floor.h"

#include <bit>
#include <stdexcept>
#include <string>
#include <utility>

namespace gr::modclass::dsp {
namespace {

constexpr int longest_window = 1 << 19;
constexpr int shortest_window = 1 << 15;
constexpr int shortest_step = 1 << 12; // Holds whole slabs of frames in any window.
constexpr double revisit_seconds = 0.1;
constexpr int shortest_input = 64;

int power_of_two_below(double count)
{
    return static_cast<int>(std::bit_floor(static_cast<unsigned>(std::clamp(count, 1.0, 1e9))));
}

//! About as many bins as frames.
int fft_size_for(int count) { return std::clamp(power_of_two_below(std::sqrt(2.0 * count)), 16, 1024); }

} // namespace

detector::detector(double sample_rate, bool whole, double window_seconds)
    : d_whole(whole), d_window_seconds(window_seconds)
{
    restart(0, sample_rate);
}

void detector::restart(int64_t position, double sample_rate)
{
    // By its bits, which order as the numbers do and put NaN and negatives last.
    if (std::bit_cast<uint64_t>(sample_rate) - 1 >= std::bit_cast<uint64_t>(1e13))
        throw std::invalid_argument("sample_rate must be a positive number, not " + std::to_string(sample_rate));
    const double rate = sample_rate == 1 ? 1e7 : sample_rate;
    const int size = std::clamp(power_of_two_below(d_window_seconds * rate), shortest_window, longest_window);
    const double revisit = revisit_seconds * rate;
    d_step = revisit >= size ? size / 4 * 3
                             : std::clamp(power_of_two_below(revisit), std::max(size / 16, shortest_step), size / 2);
    d_revisit = std::max<int64_t>(static_cast<int64_t>(revisit) - d_step, d_step / 2);
    d_tracker.set_revisit(d_whole ? 0 : d_revisit);
    d_samples.resize(size);
    d_start = d_judged = position;
}

std::vector<sighting> detector::push(sample_view chunk)
{
    std::vector<sighting> news;
    while (!chunk.empty()) {
        // A full window waits for one more sample: if the input ends first, it is judged once, as the last.
        if (d_filled == window_size()) {
            judge(false, news);
            slide();
        }
        const size_t count = std::min<size_t>(chunk.size(), window_size() - d_filled);
        copy_finite(chunk.first(count), &d_samples[d_filled]);
        d_filled += static_cast<int>(count);
        chunk = chunk.subspan(count);
    }
    return news;
}

std::vector<sighting> detector::flush()
{
    std::vector<sighting> news;
    if (d_filled >= shortest_input)
        judge(true, news);
    d_start += std::exchange(d_filled, 0);
    d_judged = d_start;
    return news;
}

void detector::judge(bool last, std::vector<sighting>& news)
{
    const sample_view iq(d_samples.data(), d_filled);
    if (d_judged == d_start) {
        const int bins = fft_size_for(d_filled);
        d_stft.emplace(bins, bins / 2);
        d_power.reset(bins, static_cast<int>(d_stft->frames_in(iq.size())));
    }
    const sample dc = estimate_dc(iq);
    d_power.extend(*d_stft, iq, dc);
    const bool afresh = last || d_judged == d_start || position() >= d_searched + 2 * d_revisit;
    if (afresh) {
        d_searched = position();
        news.push_back({ .id = sighting::tick, .backdrop = true, .sample_start = settled() });
    }
    const window view = { { iq, d_start, dc }, d_stft->size(), d_judged, last ? -1 : d_start + d_step };
    const auto told = static_cast<long>(news.size());
    d_tracker.update(d_survey.boxes_in(d_power, iq, afresh), view, news);
    // Whether a backdrop is a signal decides what the boxes on it are, so backdrops come first.
    std::stable_sort(news.begin() + told, news.end(), [](const sighting& a, const sighting& b) {
        return std::pair(!a.backdrop, a.sample_start) < std::pair(!b.backdrop, b.sample_start);
    });
    if (last)
        news.push_back({ .id = sighting::tick, .final = true, .backdrop = true, .sample_start = position() });
    d_judged = view.input.end();
}

void detector::slide()
{
    d_filled -= d_step;
    d_start += d_step;
    std::copy_n(d_samples.begin() + d_step, d_filled, d_samples.begin());
    d_power.drop(d_step / d_stft->hop());
}

} // namespace gr::modclass::dsp
