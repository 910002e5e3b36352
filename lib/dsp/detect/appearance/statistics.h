// Summaries of a short series, for the appearance of a box.
#pragma once

#include "../../vectors.h"

#include <algorithm>
#include <cmath>

namespace gr::modclass::dsp {

//! How a series varies about its mean.
class fluctuation
{
public:
    fluctuation() = default;

    explicit fluctuation(reals values) : d_unit(std::move(values)), d_mean(mean(d_unit))
    {
        float total = 0;
        for (float& value : d_unit) {
            value = value / (d_mean + 1e-10F) - 1;
            total += value * value;
        }
        d_variance = total / static_cast<float>(std::max(length(d_unit), 1));
        const float gain = d_unit.size() > 3 ? 1 / std::sqrt(total + 1e-10F) : 0;
        for (float& value : d_unit)
            value *= gain;
    }

    float level() const { return d_mean; }
    float variance() const { return d_variance; } //!< Over the square of the mean.
    float correlation_with(const fluctuation& other) const { return dot_product(d_unit, other.d_unit); }
    float persistence() const { return d_unit.empty() ? 0 : dot_product(real_view(d_unit).subspan(1), d_unit); }

    //! Brought to within 1 of 0.
    float skewness() const
    {
        float cubes = 0;
        for (const float value : d_unit)
            cubes += value * value * value;
        const float skew = cubes * std::sqrt(static_cast<float>(d_unit.size()));
        return skew / (1 + std::abs(skew));
    }

private:
    reals d_unit;
    float d_mean = 0;
    float d_variance = 0;
};

//! The quantiles of the means of up to 64 groups of some values.
class ranking
{
public:
    explicit ranking(real_view values) : d_sorted(pool(values, std::max((length(values) + 63) / 64, 1)))
    {
        std::ranges::sort(d_sorted);
    }

    float at(float share) const { return d_sorted.empty() ? 0 : d_sorted[std::lround(share * (length(d_sorted) - 1))]; }

private:
    reals d_sorted;
};

} // namespace gr::modclass::dsp
