#include "equaliser.h"

namespace gr::modclass::dsp {
namespace {

constexpr int margin = equaliser::tap_count / 4; // Symbols that the taps reach on either side.

samples matched_filter(const baseband& signal, float clock)
{
    // The band's edges lie about 0.8 of the way through the roll-off.
    const float roll_off = std::clamp((signal.width / clock - 1) / 0.75F, 0.12F, 1.0F);
    const float nyquist = clock * signal.size() / 2;
    samples matched = signal.filtered(cosine_edge((1 - roll_off) * nyquist, (1 + roll_off) * nyquist));
    scale(matched, 1 / std::sqrt(mean_power(matched) + tiny));
    return matched;
}

struct timing {
    double first; //!< The first symbol instant, in samples.
    double period;
};

//! The envelope peaks at the symbol instants. The drift of that rhythm's phase corrects the clock.
timing find_timing(sample_view matched, double clock)
{
    // The differences leave out the middle of the band, which carries no timing. They peak between symbols.
    const int lag = std::max(nearest(static_cast<float>(0.25 / clock)), 1);
    const int count = length(matched) - 2 * lag;
    const samples rhythm = rhythm_at(power(difference(matched.last(count), matched)), clock);

    const sample early = mean(sample_view(rhythm).first(count / 2));
    const sample late = mean(sample_view(rhythm).last(count / 2));
    const float slip = std::clamp(std::arg(late * std::conj(early)), -0.8F, 0.8F);
    const float start = std::arg(early + late * std::polar(1.0F, -slip)) - slip / 2;
    const double period = 1 / (clock + slip / (pi * count));
    return { lag + (0.5 - start / two_pi) * period + 1, period };
}

//! Cubic interpolation at first - 1 + k * period.
MODCLASS_VECTORISED samples resample(sample_view x, double first, double period, int count)
{
    indices places(count);
    reals weights(4 * places.size());
    for (size_t k = 0; k < places.size(); ++k) {
        const double at = std::max(first - 1 + static_cast<int>(k) * period, 1.0);
        places[k] = static_cast<int>(at);
        const auto t = static_cast<float>(at - places[k]);
        weights[4 * k] = -t * (t - 1) * (t - 2) / 6;
        weights[4 * k + 1] = (t + 1) * (t - 1) * (t - 2) / 2;
        weights[4 * k + 2] = -t * (t + 1) * (t - 2) / 2;
        weights[4 * k + 3] = t * (t + 1) * (t - 1) / 6;
    }
    samples result(count);
    for (size_t k = 0; k < places.size(); ++k) {
        const sample* near = &x[places[k] - 1];
        const float* weight = &weights[4 * k];
        result[k] = near[0] * weight[0] + near[1] * weight[1] + near[2] * weight[2] + near[3] * weight[3];
    }
    return result;
}

MODCLASS_VECTORISED void accumulate(samples& total, sample_view x, sample weight)
{
    for (size_t n = 0; n < total.size(); ++n)
        total[n] = { total[n].real() + x[n].real() * weight.real() - x[n].imag() * weight.imag(),
                     total[n].imag() + x[n].imag() * weight.real() + x[n].real() * weight.imag() };
}

//! The step of Shalvi and Weinstein's super-exponential method, as an error on each symbol.
MODCLASS_VECTORISED samples modulus_errors(sample_view symbols, float now)
{
    const float level = mean_power(symbols) + tiny;
    const float step = 0.8F / std::max(2 - now, 0.35F);
    samples errors(symbols.size());
    for (size_t n = 0; n < symbols.size(); ++n) {
        const float gain = step * (now - std::norm(symbols[n]) / level);
        errors[n] = { symbols[n].real() * gain, symbols[n].imag() * gain };
    }
    return errors;
}

} // namespace

MODCLASS_VECTORISED float kurtosis(sample_view symbols)
{
    float fourth = 0;
    for (const sample& symbol : symbols)
        fourth += square(std::norm(symbol));
    return fourth / (length(symbols) * square(mean_power(symbols)) + tiny);
}

equaliser::equaliser(const baseband& signal, float clock, bool adapts)
    : equaliser(clock > 0 ? matched_filter(signal, clock) : samples(), clock)
{
    if (adapts)
        start_adapting();
}

equaliser::equaliser(samples matched, float clock) : d_matched(std::move(matched))
{
    if (clock * length(d_matched) < 4 * margin + 8)
        return;
    const timing found = find_timing(d_matched, clock);
    d_first = found.first;
    d_period = found.period;
    const int count = static_cast<int>((length(d_matched) - 3 - d_first) / d_period);
    d_streams[0] = resample(d_matched, d_first, d_period, count);
    d_size = count - 2 * margin;
}

void equaliser::start_adapting()
{
    if (d_streams[1].size() == d_streams[0].size())
        return;
    d_streams[1] = resample(d_matched, d_first + d_period / 2, d_period, length(d_streams[0]));
    factorise();
}

sample_view equaliser::input(int tap) const { return sample_view(d_streams[tap % 2]).subspan(tap / 2, d_size); }

void equaliser::factorise()
{
    std::array<taps, 2> by_lag{};
    for (int from = 0; from < 2; ++from)
        for (int lag = 0; from + lag < tap_count; ++lag)
            by_lag[from][lag] = correlate(input(from), input(from + lag)) / static_cast<float>(d_size);

    // Loading covers the empty part of the band, and the error of taking the covariance as Toeplitz.
    const float loading = 0.03F + 8.0F / d_size;
    for (int row = 0; row < tap_count; ++row) {
        for (int column = 0; column <= row; ++column) {
            sample rest = by_lag[column % 2][row - column];
            for (int k = 0; k < column; ++k)
                rest -= d_cholesky[row][k] * std::conj(d_cholesky[column][k]);
            d_cholesky[row][column] = row == column ? std::sqrt(std::max(rest.real(), 0.0F) + loading)
                                                    : rest / d_cholesky[column][column].real();
        }
    }
}

equaliser::taps equaliser::plain()
{
    taps weights{};
    weights[tap_count / 2] = 1;
    return weights;
}

samples equaliser::apply(const taps& weights) const
{
    samples symbols(d_size, sample());
    for (int tap = 0; tap < tap_count; ++tap)
        if (weights[tap] != sample())
            accumulate(symbols, input(tap), weights[tap]);
    return symbols;
}

equaliser::taps equaliser::corrected(taps weights, sample_view errors) const
{
    taps step{};
    for (int row = 0; row < tap_count; ++row) {
        step[row] = correlate(errors, input(row)) / static_cast<float>(d_size);
        for (int k = 0; k < row; ++k)
            step[row] -= d_cholesky[row][k] * step[k];
        step[row] /= d_cholesky[row][row].real();
    }
    for (int row = tap_count - 1; row >= 0; --row) {
        for (int k = row + 1; k < tap_count; ++k)
            step[row] -= std::conj(d_cholesky[k][row]) * step[k];
        step[row] /= d_cholesky[row][row].real();
        weights[row] += step[row];
    }
    return weights;
}

equaliser::descent equaliser::descend(float first_enough, float enough) const
{
    taps weights = plain();
    samples symbols = apply(weights);
    const float before = kurtosis(symbols);
    float now = before;
    for (int pass = 0; pass < 10 && now < 2.1F; ++pass) {
        const taps next = corrected(weights, modulus_errors(symbols, now));
        symbols = apply(next);
        const float gain = now - kurtosis(symbols);
        if (gain <= 0)
            break;
        weights = next;
        now -= gain;
        if (gain * d_size < (pass == 0 ? first_enough : enough))
            break;
    }
    return { weights, (before - now) * d_size, now };
}

equaliser::taps equaliser::blind() const
{
    const descent found = descend(3, 3);
    return found.gain > 55 * (found.kurtosis - 1) ? found.weights : plain();
}

equaliser::taps equaliser::blind_if_needed() const
{
    const descent found = descend(14, 5);
    return found.gain * (2 - found.kurtosis) > 80 * (found.kurtosis - 1) ? found.weights : plain();
}

} // namespace gr::modclass::dsp
