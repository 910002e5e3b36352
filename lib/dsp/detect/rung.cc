#include "rung.h"

#include "lanes.h"

#include <array>
#include <cmath>
#include <cstring>

namespace gr::modclass::dsp {
namespace {

constexpr int least_batch = 1024;          // Of samples. Shorter frames are transformed several at once.
constexpr float overlapped_looks = 0.947F; // Hann frames that overlap by half are nearly independent.
constexpr float least_unit = 1e-14F;       // Over it, any input of a radio is still a float.
constexpr int cells_at_once = 8;

MODCLASS_VECTORISED void store_powers(const float* rails, int count, float gain, bfloat* __restrict row,
                                      float* __restrict pooled)
{
    for (int64_t k = 0; k < count; ++k) {
        const float power = gain * (rails[2 * k] * rails[2 * k] + rails[2 * k + 1] * rails[2 * k + 1]);
        row[k] = bfloat::of(power);
        pooled[k] += power;
    }
}

//! Leaves the sums at 0.
MODCLASS_VECTORISED void store_means(float* __restrict sums, int count, bfloat* __restrict row,
                                     float* __restrict pooled)
{
    for (int k = 0; k < count; ++k) {
        const float mean = sums[k] / rung::pooling;
        row[k] = bfloat::of(mean);
        pooled[k] += mean;
        sums[k] = 0;
    }
}

MODCLASS_VECTORISED void read_scaled(const bfloat* row, float gain, std::span<float> out)
{
    for (size_t k = 0; k < out.size(); ++k)
        out[k] = row[k].value() * gain;
}

MODCLASS_VECTORISED void add_scaled(const bfloat* row, float gain, std::span<float> total)
{
    for (size_t k = 0; k < total.size(); ++k)
        total[k] += row[k].value() * gain;
}

//! The sum of the first `width` cells in each of some rows. Most are so short that the compiler's own vector loop
//! would spend its time getting ready. It reads whole vectors, for which each row is padded.
MODCLASS_VECTORISED void sum_rows(const bfloat* first, int stride, int width, std::span<float> sums)
{
    using pairs = uint32_t __attribute__((vector_size(2 * cells_at_once)));
    using quad = float __attribute__((vector_size(2 * cells_at_once)));
    const auto load = [](const void* cells) {
        pairs values;
        std::memcpy(&values, cells, sizeof(values));
        return values;
    };
    const auto add_pairs = [](pairs cells) {
        return std::bit_cast<quad>(cells << 16) + std::bit_cast<quad>(cells & 0xFFFF0000);
    };
    std::array<uint16_t, cells_at_once> kept{};
    std::fill_n(kept.begin(), width % cells_at_once, 0xFFFF);
    const pairs mask = load(kept.data());
    const int whole = width - width % cells_at_once;
    for (float& sum : sums) {
        __builtin_prefetch(first + int64_t{ 12 } * stride);
        quad total = add_pairs(load(first + whole) & mask);
#pragma GCC unroll 1
        for (int k = 0; k < whole; k += cells_at_once)
            total += add_pairs(load(first + k));
        sum = (total[0] + total[2]) + (total[1] + total[3]);
        first += stride;
    }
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

rung::transformer::transformer(int bins)
    : window(window_of(bins)), frames(std::max(bins, least_batch), sample()), spectra(frames.size()),
      fft(bins, length(frames) / bins)
{
}

rung::rung(int bins, int hop, int64_t history)
    : d_bins(bins), d_hop(hop), d_stride(bins + (bins < 256 ? cells_at_once : 32))
{
    for (int64_t count = history / hop; count >= 4; count /= pooling)
        d_levels.push_back({ .cells = bfloats((count + 3) * d_stride), .capacity = count + 3 });
}

void rung::extend(const backlog& input, int64_t until)
{
    while (needed_from() + d_bins <= until) {
        auto& [window, frames, spectra, fft] = d_transformer ? *d_transformer : d_transformer.emplace(d_bins);
        size_t filled = 0;
        for (int64_t start = needed_from(); filled < frames.size() && start + d_bins <= until; start += d_hop) {
            weigh(input.during({ start, start + d_bins }).data(), window, &frames[filled]);
            filled += d_bins;
        }
        fft(frames, spectra);
        for (size_t first = 0; first < filled; first += d_bins)
            add_frame(&spectra[first]);
    }
}

void rung::add_frame(const sample* spectrum)
{
    if (d_unit == 0)
        if (const float level = mean_power({ spectrum, static_cast<size_t>(d_bins) }); level > 0)
            d_unit = std::clamp(level, least_unit, 1 / least_unit);
    bfloat* row = next_row(0);
    store_powers(reinterpret_cast<const float*>(spectrum), d_bins, d_unit > 0 ? 1 / d_unit : 0, row,
                 d_levels[0].pooled.data());
    for (int level = 1; level < levels() && d_levels[level - 1].count % pooling == 0; ++level) {
        row = next_row(level);
        store_means(d_levels[level - 1].pooled.data(), d_bins, row, d_levels[level].pooled.data());
    }
}

bfloat* rung::next_row(int level)
{
    ring& kept = d_levels[level];
    if (kept.count == 0)
        kept.pooled.assign(d_bins, 0.0F);
    return &kept.cells[kept.count++ % kept.capacity * d_stride];
}

const bfloat* rung::cells(int level, int64_t index) const
{
    const ring& kept = d_levels[level];
    return &kept.cells[index % kept.capacity * d_stride];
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

reals rung::row(int level, int64_t index, interval bins) const
{
    reals levels(bins.size());
    read_scaled(cells(level, index) + bins.begin, d_unit, levels);
    return levels;
}

reals rung::spectrum(period time, interval bins) const
{
    const period frames = rows_in(time, 0);
    if (frames.size() == 0)
        return {};
    reals total(bins.size(), 0.0F);
    add_rows(frames, 0, bins, total);
    for (float& value : total)
        value *= d_unit / static_cast<float>(frames.size());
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
            add_scaled(cells(level, index) + bins.begin, weight, total);
    }
}

float rung::looks_in_row(int level) const
{
    return static_cast<float>(1 << (3 * level)) * (d_hop < d_bins ? overlapped_looks : 1);
}

reals rung::profile(period rows, int level, interval bins) const
{
    const int64_t capacity = d_levels[level].capacity;
    reals levels(rows.size());
    for (int64_t index = rows.begin; index < rows.end;) {
        const int64_t count = std::min(rows.end - index, capacity - index % capacity);
        sum_rows(cells(level, index) + bins.begin, d_stride, bins.size(),
                 std::span(levels).subspan(index - rows.begin, count));
        index += count;
    }
    for (float& mean : levels)
        mean *= d_unit / static_cast<float>(bins.size());
    return levels;
}

} // namespace gr::modclass::dsp
