// A demodulator's filters. None of them delays its input. Frequencies are in cycles per sample.
#pragma once

#include "../vectors.h"

namespace gr::modclass::dsp {

struct resampled {
    samples iq;
    double rate; //!< Samples of iq for each input sample. The first of both are of one instant.
};

//! Moves `center` to 0, filters, and resamples to between `least_rate` and a third more.
//! The gain falls as a root raised cosine's does, from 1 at `pass` to 0 at `stop`.
resampled select_band(sample_view iq, double center, double pass, double stop, double least_rate);

//! Centred, and over a width that need not be whole. What lies beyond the ends counts as zero.
reals moving_mean(real_view x, double width);
samples moving_mean(sample_view x, double width);

//! Cubic interpolation at some places, counted in samples. Beyond an end is that end's value.
samples interpolate(sample_view x, std::span<const double> places);

//! The frequency between each sample and the next. The last is repeated.
reals discriminate(sample_view iq);

} // namespace gr::modclass::dsp
