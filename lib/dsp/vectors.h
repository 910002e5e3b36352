// Sample arrays, and the arithmetic on them that every stage shares.
#pragma once

#include "memory.h"

#include <volk/volk.h>

#include <bit>
#include <complex>
#include <cstdint>
#include <numbers>
#include <span>
#include <vector>

// Compiles a function once for each generation of x86-64; the loader picks one for the machine at hand.
#if defined(__x86_64__) && defined(__linux__) && __GNUC__ >= 12 && !defined(__SANITIZE_THREAD__)
#define MODCLASS_VECTORISED __attribute__((target_clones("default", "arch=x86-64-v3", "arch=x86-64-v4")))
#else
#define MODCLASS_VECTORISED
#endif

namespace gr::modclass::dsp {

using sample = std::complex<float>;
using samples = std::vector<sample, recycling_allocator<sample>>;
using reals = std::vector<float, recycling_allocator<float>>;
using indices = std::vector<int, recycling_allocator<int>>;
using sample_view = std::span<const sample>;
using real_view = std::span<const float>;

constexpr float pi = std::numbers::pi_v<float>;
constexpr float two_pi = 2 * pi;
constexpr float tiny = 1e-30F; //!< Keeps a quotient or a logarithm finite.

template <typename Array>
int length(const Array& array)
{
    return static_cast<int>(array.size());
}

constexpr float square(float x) { return x * x; }
inline int nearest(float x) { return static_cast<int>(std::lrint(x)); }
constexpr int wrap(int index, int size) { return ((index % size) + size) % size; }

//! Zero for NaN, infinity and what is too large to square. It judges by the bits, since this library is
//! compiled on the promise that floats are finite.
constexpr float finite_or_zero(float x)
{
    const auto bits = std::bit_cast<int32_t>(x);
    return std::bit_cast<float>((bits & 0x7FFFFFFF) < std::bit_cast<int32_t>(1e12F) ? bits : 0);
}

float sum(real_view x);
float mean(real_view x); //!< 0 if empty
sample mean(sample_view x);
float maximum(real_view x); //!< 0 if empty
std::pair<float, float> extremes(real_view x);
int argmax(real_view x);

//! Of a long array, that of about 85 to 256 evenly spaced values.
float quantile(real_view x, float fraction);

float mean_power(sample_view x);

//! The sum of a times b, over the length of a.
float dot_product(real_view a, real_view b);

//! Pearson's coefficient.
float correlation(real_view a, real_view b);

//! The sum of a times the conjugate of b, over the length of a.
sample correlate(sample_view a, sample_view b);

reals power(sample_view x);
reals magnitude(sample_view x);
reals angle(sample_view x);
samples unit_phasors(sample_view x);
samples product(sample_view a, sample_view b);
samples conjugate_product(sample_view a, sample_view b); //!< a times the conjugate of b
samples difference(sample_view a, sample_view b);

//! x[n + lag] times the conjugate of x[n]; empty if x is no longer than the lag.
samples delayed_product(sample_view x, int lag);

//! A centred moving average, over fewer values at the ends.
reals smooth(real_view x, int width);

//! The means of consecutive groups; an incomplete last group is dropped.
reals pool(real_view x, int group);

void scale(std::span<sample> x, float gain);

//! Multiplies by a tone, in cycles per sample, that starts at `phase` cycles.
void mix(std::span<sample> x, double frequency, double phase = 0);

//! A real signal less its mean, with a frequency moved to 0.
samples rhythm_at(real_view x, double frequency);

//! Copies each rail through finite_or_zero().
void copy_finite(sample_view from, sample* to);

} // namespace gr::modclass::dsp
