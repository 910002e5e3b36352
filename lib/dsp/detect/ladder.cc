#include "ladder.h"

#include <array>
#include <cmath>
#include <cstring>

namespace gr::modclass::dsp {
namespace {

constexpr double window_cycles = 4096;
constexpr int64_t most_rows = 2048; // They hold that many cycles of a signal four bins wide.
constexpr int64_t least_rows = 64;
constexpr int least_in_place = 1 << 18; // Two such arrays would not fit in the cache.
constexpr int largest_coarse = 1024;
constexpr int peak_block = 256;
constexpr float overlapped_looks = 0.947F; // Hann frames that overlap by half are nearly independent.

MODCLASS_VECTORISED void weigh(const float* rails, real_view window, float* __restrict out)
{
    for (size_t k = 0; k < window.size(); ++k)
        out[k] = rails[k] * window[k];
}

MODCLASS_VECTORISED void square_magnitudes(const float* rails, int count, float* __restrict out)
{
    for (int64_t k = 0; k < count; ++k)
        out[k] = rails[2 * k] * rails[2 * k] + rails[2 * k + 1] * rails[2 * k + 1];
}

MODCLASS_VECTORISED void add_scaled(real_view values, float gain, float* __restrict total)
{
    for (size_t k = 0; k < values.size(); ++k)
        total[k] += values[k] * gain;
}

MODCLASS_VECTORISED float greatest_square(real_view rails)
{
    float most = 0;
    for (const float rail : rails)
        most = std::max(most, rail * rail);
    return most;
}

//! For a few values, where the compiler's own vector loop would spend its time getting ready.
float short_sum(const float* values, int count)
{
    using quad = float __attribute__((vector_size(16), aligned(4)));
    static constexpr std::array<float, 7> ones = { 1, 1, 1 };
    const auto* quads = reinterpret_cast<const quad*>(values);
    quad total =
        quads[count / 4] * *reinterpret_cast<const quad*>(&ones[3 - count % 4]); // Each row is padded with zeros.
#pragma GCC unroll 1
    for (int k = 0; k < count / 4; ++k)
        total += quads[k];
    return (total[0] + total[2]) + (total[1] + total[3]);
}

//! Hann's window, for each rail. Its alternating sign moves DC to the middle.
reals window_of(int size)
{
    samples turns(size, sample(1));
    mix(turns, 1.0 / size);
    reals window(2 * turns.size());
    const float gain = 0.5F / std::sqrt(0.375F * static_cast<float>(size));
    for (size_t n = 0; n < turns.size(); ++n)
        window[2 * n] = window[2 * n + 1] = (1 - turns[n].real()) * (n % 2 == 0 ? gain : -gain);
    return window;
}

int64_t floor_divide(int64_t value, int64_t power_of_two)
{
    return value >> std::countr_zero(static_cast<uint64_t>(power_of_two));
}

} // namespace

rung::rung(int bins, int hop, int64_t history)
    : d_bins(bins), d_hop(hop), d_stride(bins + (bins < 256 ? 4 : 16)), d_frame(bins),
      d_transform(bins < least_in_place ? bins : 0)
{
    for (int64_t count = history / hop; count >= 4; count /= pooling)
        d_levels.push_back({ .cells = reals((count + 3) * d_stride), .capacity = count + 3 });
}

void rung::extend(sample_view recent, int64_t first)
{
    const int64_t end = first + length(recent);
    if (end < d_bins)
        return;
    if (d_window.empty()) // Not before, since a short input never reaches the finer rungs.
        d_window = window_of(d_bins);
    const bool in_place = d_transform.empty();
    const forward_fft transform(d_bins, in_place);
    samples& bins = in_place ? d_frame : d_transform;
    for (int64_t start = d_levels[0].count * d_hop; start + d_bins <= end; start += d_hop) {
        weigh(reinterpret_cast<const float*>(&recent[start - first]), d_window,
              reinterpret_cast<float*>(d_frame.data()));
        transform(d_frame, bins);
        square_magnitudes(reinterpret_cast<const float*>(bins.data()), d_bins, next_row(0));
        for (int level = 1; level < levels() && d_levels[level - 1].count % pooling == 0; ++level)
            pool_last(level);
    }
}

float* rung::next_row(int level)
{
    ring& kept = d_levels[level];
    float* cells = &kept.cells[kept.count++ % kept.capacity * d_stride];
    std::fill_n(cells + d_bins, 4, 0.0F);
    return cells;
}

void rung::pool_last(int level)
{
    float* pooled = next_row(level);
    std::fill_n(pooled, d_bins, 0.0F);
    for (int back = pooling; back > 0; --back)
        add_scaled(row(level - 1, d_levels[level - 1].count - back), 1.0F / pooling, pooled);
}

int rung::level_for(int64_t length) const
{
    int level = 0;
    while (level + 1 < levels() && row_length(level + 1) <= length)
        ++level;
    return level;
}

period rung::rows(int level) const
{
    const ring& kept = d_levels[level];
    return { std::max<int64_t>(kept.count - kept.capacity, 0), kept.count };
}

period rung::rows_in(period time, int level) const
{
    const int64_t size = row_length(level);
    const int64_t shift = size / 2 - lead();
    const period all = rows(level);
    const int64_t begin = std::clamp(floor_divide(time.begin + shift, size), all.begin, all.end);
    return { begin, std::clamp(floor_divide(time.end + shift, size), begin, all.end) };
}

period rung::time_of(period rows, int level) const
{
    return { rows.begin * row_length(level) + lead(), rows.end * row_length(level) + lead() };
}

interval rung::bins_of(passband band) const
{
    const auto bin = [&](double frequency) { return static_cast<int>((frequency + 0.5) * d_bins + 0.999); };
    const int begin = std::clamp(bin(band.begin), 0, d_bins - 1);
    return { begin, std::clamp(bin(band.end), begin + 1, d_bins) };
}

passband rung::band_of(interval bins) const
{
    const auto edge = [&](int bin) { return (bin - 0.5) / d_bins - 0.5; };
    return { std::max(edge(bins.begin), -0.5), bins.end == d_bins ? 0.5 : edge(bins.end) };
}

real_view rung::row(int level, int64_t index) const
{
    const ring& kept = d_levels[level];
    return real_view(kept.cells).subspan(index % kept.capacity * d_stride, d_bins);
}

reals rung::spectrum(period time, interval bins) const
{
    const period frames = rows_in(time, 0);
    if (frames.size() == 0)
        return {};
    reals total(bins.size(), 0.0F);
    add_rows(frames, 0, bins, total);
    for (float& value : total)
        value /= static_cast<float>(frames.size());
    return total;
}

void rung::add_rows(period rows, int level, interval bins, reals& total) const
{
    period pooled = { (rows.begin + pooling - 1) / pooling, rows.end / pooling };
    if (level + 1 < levels() && pooled.size() > 0)
        add_rows(pooled, level + 1, bins, total);
    else
        pooled = {};
    const auto weight = static_cast<float>(row_length(level)) / static_cast<float>(d_hop);
    for (int64_t index = rows.begin; index < rows.end; ++index) {
        if (pooled.size() > 0 && index == pooled.begin * pooling)
            index = pooled.end * pooling - 1;
        else
            add_scaled(bins.of(row(level, index)), weight, total.data());
    }
}

float rung::looks_in_row(int level) const
{
    return static_cast<float>(1 << (3 * level)) * (d_hop < d_bins ? overlapped_looks : 1);
}

reals rung::profile(period rows, int level, interval bins) const
{
    const ring& kept = d_levels[level];
    reals levels(rows.size());
    const float share = 1 / static_cast<float>(bins.size());
    int64_t slot = rows.begin % kept.capacity;
    for (float& mean : levels) {
        mean = share * short_sum(&kept.cells[slot * d_stride + bins.begin], bins.size());
        slot = slot + 1 == kept.capacity ? 0 : slot + 1;
    }
    return levels;
}

ladder::ladder(const scales& sizes) : d_sizes(sizes), d_peaks(sizes.history / peak_block)
{
    for (int bins = sizes.coarsest; bins <= sizes.finest; bins *= 4) {
        const int hop = sizes.hop_for(bins);
        const int64_t wanted =
            std::clamp(most_rows * hop, sizes.window + sizes.step,
                       std::max(sizes.history / (sizes.overlapped ? 2 : 1), sizes.window + sizes.step));
        d_rungs.emplace_back(bins, hop, std::max(wanted, least_rows * std::min(hop, bins)));
    }
}

void ladder::extend(sample_view chunk)
{
    const int needed = d_rungs.back().bins();
    if (length(d_recent) > 3 * needed) {
        std::memcpy(d_recent.data(), &d_recent[d_recent.size() - needed], needed * sizeof(sample));
        d_recent.resize(needed);
    }
    d_recent.reserve(3 * static_cast<size_t>(needed) + chunk.size());
    d_recent.resize(d_recent.size() + chunk.size());
    if (!chunk.empty()) // The compiler would copy complex numbers one rail at a time.
        std::memcpy(&d_recent[d_recent.size() - chunk.size()], chunk.data(), chunk.size_bytes());
    const int64_t blocks_done = d_now / peak_block;
    d_now += length(chunk);
    const int64_t first = d_now - length(d_recent);
    const auto extend_rungs = [&](bool fine) {
        for (rung& each : d_rungs)
            if ((each.bins() > largest_coarse) == fine)
                each.extend(d_recent, first);
    };
    auto finer = std::async(d_sizes.launch(), extend_rungs, true);
    extend_rungs(false);
    for (int64_t block = blocks_done; block < d_now / peak_block; ++block)
        d_peaks[block % length(d_peaks)] = greatest_square(
            { reinterpret_cast<const float*>(&d_recent[block * peak_block - first]), size_t{ 2 } * peak_block });
    finer.get();
}

const rung& ladder::rung_for(const box& place, double most_bins, double least_frames) const
{
    const double most = std::min(most_bins / place.width(), static_cast<double>(place.time.size()) / least_frames);
    const auto fits = [&](const rung& each) { return each.bins() <= most && each.rows_in(place.time, 0).size() >= 2; };
    const auto found = std::find_if(d_rungs.rbegin(), d_rungs.rend(), fits);
    return found == d_rungs.rend() ? d_rungs.front() : *found;
}

period ladder::window_for(const box& place) const
{
    const int64_t reach = std::max(d_sizes.window, place.samples_in(window_cycles));
    return { std::max(d_now - reach, time_rung(place).kept().begin), d_now };
}

reals ladder::peaks(period time) const
{
    const int64_t done = d_now / peak_block;
    const period blocks = period{ time.begin / peak_block, time.end / peak_block + 1 } &
                          period{ std::max<int64_t>(done - length(d_peaks), 0), done };
    reals some;
    for (int64_t block = blocks.begin; block < blocks.end; block += blocks.size() / 32 + 1)
        some.push_back(d_peaks[block % length(d_peaks)]);
    return some;
}

} // namespace gr::modclass::dsp
