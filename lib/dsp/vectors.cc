#include "vectors.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>

namespace gr::modclass::dsp {
namespace {

//! Quickselect with no branch on the values, which std::nth_element spends most of its time mispredicting.
float select(reals& values, int rank)
{
    reals spare(values.size());
    for (int count = length(values);;) {
        const float pivot = values[count / 2];
        int below = 0;
        int above = 0;
        for (int n = 0; n < count; ++n) {
            const float value = values[n];
            values[below] = spare[above] = value;
            below += value < pivot ? 1 : 0;
            above += value > pivot ? 1 : 0;
        }
        if (rank < below) {
            count = below;
        } else if (rank >= count - above) {
            rank -= count - above;
            count = above;
            values.swap(spare);
        } else {
            return pivot;
        }
    }
}

} // namespace

MODCLASS_VECTORISED float sum(real_view x)
{
    float total = 0;
    for (const float value : x)
        total += value;
    return total;
}

float mean(real_view x) { return sum(x) / std::max(length(x), 1); }

MODCLASS_VECTORISED sample mean(sample_view x)
{
    // Summing whole vectors of rails spares the work of taking the rails apart.
    std::array<float, 32> rails{};
    const size_t whole = x.size() / 16 * 16;
    const auto* in = reinterpret_cast<const float*>(x.data());
    for (size_t first = 0; first < 2 * whole; first += rails.size())
        for (size_t k = 0; k < rails.size(); ++k)
            rails[k] += in[first + k];
    sample total = std::accumulate(x.begin() + static_cast<long>(whole), x.end(), sample());
    for (size_t k = 0; k < rails.size(); k += 2)
        total += sample(rails[k], rails[k + 1]);
    return total / static_cast<float>(std::max(length(x), 1));
}

MODCLASS_VECTORISED float maximum(real_view x)
{
    float top = x.empty() ? 0 : x[0];
    for (const float value : x)
        top = std::max(top, value);
    return top;
}

MODCLASS_VECTORISED std::pair<float, float> extremes(real_view x)
{
    float low = x[0];
    float high = x[0];
    for (const float value : x) {
        low = std::min(low, value);
        high = std::max(high, value);
    }
    return { low, high };
}

MODCLASS_VECTORISED int argmax(real_view x)
{
    const float top = maximum(x);
    int first = length(x) - 1;
    for (int n = 0; n < length(x); ++n)
        first = std::min(first, x[n] == top ? n : length(x));
    return std::max(first, 0);
}

float quantile(real_view x, float fraction)
{
    if (x.empty())
        return 0;
    const size_t stride = (x.size() / 128) | 1; // Odd, so as not to fall in step with a 1010 pattern.
    reals order((x.size() + stride - 1) / stride);
    for (size_t k = 0; k < order.size(); ++k)
        order[k] = x[k * stride];
    return select(order, nearest(fraction * (length(order) - 1)));
}

MODCLASS_VECTORISED float mean_power(sample_view x)
{
    float total = 0;
    for (const float rail : real_view(reinterpret_cast<const float*>(x.data()), 2 * x.size()))
        total += rail * rail;
    return total / std::max(length(x), 1);
}

MODCLASS_VECTORISED float dot_product(real_view a, real_view b)
{
    float total = 0;
    for (size_t n = 0; n < a.size(); ++n)
        total += a[n] * b[n];
    return total;
}

MODCLASS_VECTORISED float correlation(real_view a, real_view b)
{
    const double a_mean = mean(a);
    const double b_mean = mean(b);
    double ab = 0;
    double aa = 0;
    double bb = 0;
    for (size_t n = 0; n < a.size(); ++n) {
        ab += (a[n] - a_mean) * (b[n] - b_mean);
        aa += (a[n] - a_mean) * (a[n] - a_mean);
        bb += (b[n] - b_mean) * (b[n] - b_mean);
    }
    return aa * bb > 0 ? static_cast<float>(ab / std::sqrt(aa * bb)) : 0;
}

// The rails stay interleaved, and are taken apart once at the end. The compiler would do so for every sample.
MODCLASS_VECTORISED sample correlate(sample_view a, sample_view b)
{
    using rails = float __attribute__((vector_size(32)));
    constexpr size_t step = sizeof(rails) / sizeof(sample);
    constexpr size_t chains = 4;
    struct sums {
        rails along;
        rails across;
    };
    std::array<sums, chains> chain{};
    size_t n = 0;
    while (n + chains * step <= a.size()) {
        for (size_t k = 0; k < chains; ++k, n += step) {
            rails x;
            rails y;
            std::memcpy(&x, &a[n], sizeof(rails));
            std::memcpy(&y, &b[n], sizeof(rails));
            chain[k].along += x * y;
            chain[k].across += x * rails{ y[1], y[0], y[3], y[2], y[5], y[4], y[7], y[6] };
        }
    }
    const rails real = chain[0].along + chain[1].along + chain[2].along + chain[3].along;
    const rails imag = chain[0].across + chain[1].across + chain[2].across + chain[3].across;
    sample total;
    for (size_t k = 0; k < 2 * step; k += 2)
        total += sample(real[k] + real[k + 1], imag[k + 1] - imag[k]);
    for (; n < a.size(); ++n)
        total += a[n] * std::conj(b[n]);
    return total;
}

MODCLASS_VECTORISED reals power(sample_view x)
{
    reals result(x.size());
    for (size_t n = 0; n < x.size(); ++n)
        result[n] = std::norm(x[n]);
    return result;
}

MODCLASS_VECTORISED reals magnitude(sample_view x)
{
    reals result(x.size());
    for (size_t n = 0; n < x.size(); ++n)
        result[n] = std::sqrt(std::norm(x[n]) + tiny);
    return result;
}

// VOLK 2 calls atan2f for each sample. This polynomial vectorises, and is within 1e-4 radians.
MODCLASS_VECTORISED reals angle(sample_view x)
{
    reals result(x.size());
    for (size_t n = 0; n < x.size(); ++n) {
        const float across = std::abs(x[n].real());
        const float up = std::abs(x[n].imag());
        const float t = std::min(across, up) / (std::max(across, up) + tiny);
        const float tt = t * t;
        const float octant = t * (0.9992138F + tt * (-0.3211750F + tt * (0.1462645F - tt * 0.0389865F)));
        const float quadrant = up > across ? pi / 2 - octant : octant;
        result[n] = std::copysign(x[n].real() < 0 ? pi - quadrant : quadrant, x[n].imag());
    }
    return result;
}

MODCLASS_VECTORISED samples unit_phasors(sample_view x)
{
    samples result(x.size());
    for (size_t n = 0; n < x.size(); ++n) {
        const float gain = 1 / std::sqrt(std::norm(x[n]) + tiny);
        result[n] = { x[n].real() * gain, x[n].imag() * gain };
    }
    return result;
}

MODCLASS_VECTORISED samples product(sample_view a, sample_view b)
{
    samples result(a.size());
    for (size_t n = 0; n < a.size(); ++n)
        result[n] = { a[n].real() * b[n].real() - a[n].imag() * b[n].imag(),
                      a[n].imag() * b[n].real() + a[n].real() * b[n].imag() };
    return result;
}

MODCLASS_VECTORISED samples conjugate_product(sample_view a, sample_view b)
{
    samples result(a.size());
    for (size_t n = 0; n < a.size(); ++n)
        result[n] = { a[n].real() * b[n].real() + a[n].imag() * b[n].imag(),
                      a[n].imag() * b[n].real() - a[n].real() * b[n].imag() };
    return result;
}

MODCLASS_VECTORISED samples difference(sample_view a, sample_view b)
{
    samples result(a.size());
    for (size_t n = 0; n < a.size(); ++n)
        result[n] = { a[n].real() - b[n].real(), a[n].imag() - b[n].imag() };
    return result;
}

samples delayed_product(sample_view x, int lag) { return conjugate_product(x.subspan(std::min(lag, length(x))), x); }

// Sums of 1, 2, 4... neighbours are built by doubling. Unlike a running sum, that vectorises, and
// a weak stretch keeps its precision beside one that is 100 dB stronger.
MODCLASS_VECTORISED reals smooth(real_view x, int width)
{
    const int size = length(x);
    const int half = width / 2;
    reals partial(size + width);
    std::fill(std::copy(x.begin(), x.end(), std::fill_n(partial.begin(), half, 0.0F)), partial.end(), 0.0F);
    reals result(size, 0.0F);
    for (int span = 1, taken = 0; span <= width; span *= 2) {
        if ((width & span) != 0) {
            for (int n = 0; n < size; ++n)
                result[n] += partial[n + taken];
            taken += span;
        }
        if (2 * span <= width) {
            reals doubled(partial.size() - span);
            for (size_t n = 0; n < doubled.size(); ++n)
                doubled[n] = partial[n] + partial[n + span];
            partial.swap(doubled);
        }
    }
    for (int n = 0; n < size; ++n)
        result[n] /= static_cast<float>(std::min(n - half + width, size) - std::max(n - half, 0));
    return result;
}

MODCLASS_VECTORISED reals pool(real_view x, int group)
{
    reals result(x.size() / group);
    if (group == 2) {
        for (size_t n = 0; n < result.size(); ++n)
            result[n] = (x[2 * n] + x[2 * n + 1]) / 2;
    } else if (group == 4) {
        for (size_t n = 0; n < result.size(); ++n)
            result[n] = (x[4 * n] + x[4 * n + 1] + x[4 * n + 2] + x[4 * n + 3]) / 4;
    } else if (group % 2 == 0 && group <= 16) {
        const int first = group % 4 == 0 ? 4 : 2;
        return pool(pool(x, first), group / first);
    } else {
        for (size_t n = 0; n < result.size(); ++n)
            result[n] = group == 1 ? x[n] : mean(x.subspan(n * group, group));
    }
    return result;
}

MODCLASS_VECTORISED void scale(std::span<sample> x, float gain)
{
    for (float& rail : std::span(reinterpret_cast<float*>(x.data()), 2 * x.size()))
        rail *= gain;
}

// The phase advances in double precision from block to block, so it holds over any length.
MODCLASS_VECTORISED void mix(std::span<sample> x, double frequency, double phase)
{
    constexpr size_t block = 64;
    const std::complex<double> step = std::polar(1.0, 2 * std::numbers::pi * frequency);
    std::array<sample, block> tone;
    std::complex<double> block_step = 1;
    for (sample& value : tone) {
        value = sample(block_step);
        block_step *= step;
    }
    std::complex<double> start = std::polar(1.0, 2 * std::numbers::pi * phase);
    for (size_t first = 0; first < x.size(); first += block, start *= block_step) {
        const auto c = static_cast<float>(start.real());
        const auto s = static_cast<float>(start.imag());
        const std::span<sample> part = x.subspan(first, std::min(block, x.size() - first));
        for (size_t n = 0; n < part.size(); ++n) {
            const float real = tone[n].real() * c - tone[n].imag() * s;
            const float imag = tone[n].imag() * c + tone[n].real() * s;
            part[n] = { part[n].real() * real - part[n].imag() * imag, part[n].imag() * real + part[n].real() * imag };
        }
    }
}

MODCLASS_VECTORISED samples rhythm_at(real_view x, double frequency)
{
    const float level = mean(x);
    samples rhythm(x.size());
    for (size_t n = 0; n < x.size(); ++n)
        rhythm[n] = { x[n] - level, 0 };
    mix(rhythm, -frequency);
    return rhythm;
}

MODCLASS_VECTORISED void copy_finite(sample_view from, sample* to)
{
    const auto* in = reinterpret_cast<const float*>(from.data());
    auto* out = reinterpret_cast<float*>(to);
    for (size_t n = 0; n < 2 * from.size(); ++n)
        out[n] = finite_or_zero(in[n]);
}

} // namespace gr::modclass::dsp
