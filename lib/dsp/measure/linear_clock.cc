#include "linear_clock.h"

#include "../describe/baseband.h"
#include "../fft.h"

namespace gr::modclass::dsp {
namespace {

constexpr int cells_in_band = 24;
constexpr float mirror_reach = 0.08F; // Of the width: four times the error in the middle of the band.
constexpr float line_level = 4;       // A bin this far over its cell is a line: a pilot, or a pattern in the data.
constexpr float least_noise = 0.02F;  // Of the density in the band. Under it lie neighbours and distortion.

//! Where the symbol rate lies, over the equivalent width, for any pulse from a rectangle to a sharp raised cosine.
//! That leaves out the lines of patterns at half the rate, and the harmonic of a rectangle at twice the rate.
constexpr range<float> likely_rates = { 0.6F, 1.3F };

//! A signal whose spectrum is flat wherever it stands over the noise. The edges of the band, which carry the clock,
//! then count as much as its middle, and the lines of a pattern no more than any other bin.
struct whitened {
    samples iq;
    float equivalent_width; //!< Of a flat spectrum with the same mean and mean square.
};

MODCLASS_VECTORISED whitened whiten(const baseband& signal)
{
    const reals periodogram = centred(power(signal.bins));
    const int cell = std::max(nearest(signal.width * signal.size() / cells_in_band), 8);
    reals density = smooth(periodogram, cell);
    for (int pass = 0; pass < 2; ++pass) {
        for (size_t k = 0; k < density.size(); ++k)
            density[k] = std::min(periodogram[k], line_level * density[k]);
        density = smooth(density, cell);
    }
    const float in_band = mean(density) / signal.width;
    const float noise = in_band / (1 + std::max(signal.measured.snr, 1.0F));
    reals gains(density.size());
    float total = 0;
    float squares = 1e-9F;
    for (size_t k = 0; k < density.size(); ++k) {
        const float own = std::max(density[k] - noise, 0.0F);
        const float level = density[k] + least_noise * in_band + 1e-9F;
        gains[k] = std::sqrt(own / level / std::max(level, periodogram[k] / line_level));
        total += own;
        squares += own * own;
    }
    gains = centred(std::move(gains));
    samples bins = signal.bins;
    for (size_t k = 0; k < bins.size(); ++k)
        bins[k] *= gains[k];
    scale(bins, 1 / std::sqrt(signal.size()));
    return { inverse_spectrum(std::move(bins)), total * total / squares / signal.size() };
}

} // namespace

line linear_clock(sample_view iq, band occupied)
{
    const baseband signal = condition(iq, occupied);
    const auto [flat, width] = whiten(signal);
    line clock =
        line_spectrum(power(flat), signal.size()).clearest(likely_rates.begin * width, likely_rates.end * width);
    clock.frequency *= signal.rate;
    return clock;
}

line offset_clock(sample_view iq, band occupied)
{
    const baseband signal = condition(iq, occupied);
    const auto [flat, width] = whiten(signal);
    const line_spectrum lines(product(flat, flat), signal.size());
    const line below = lines.clearest(-likely_rates.end * width, -likely_rates.begin * width);
    const line above = lines.clearest(likely_rates.begin * width, likely_rates.end * width);
    const line one = below.strength > above.strength ? below : above;
    const line other = lines.clearest(-one.frequency - mirror_reach * width, -one.frequency + mirror_reach * width);
    return { std::abs(one.frequency - other.frequency) / 2 * signal.rate, other.strength };
}

} // namespace gr::modclass::dsp
