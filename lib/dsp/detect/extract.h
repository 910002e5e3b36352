#pragma once

#include "../band.h"

#include <cstdint>

namespace gr::modclass::dsp {

//! A stretch of the input stream.
struct recording {
    sample_view iq;
    int64_t start; //!< The index in the stream of its first sample.
    sample dc;

    int64_t end() const { return start + length(iq); }
};

//! Tunes to one band, filters and decimates. Any stretch can be read, and adjoining ones join in phase.
class extractor
{
public:
    //! The output has at least two samples for each cycle of the bandwidth, or the input's rate.
    extractor(double center, float width, int most_decimation);

    double center() const { return d_center; }
    int decimation() const { return d_decimation; }

    //! The share of the input's band, and so of its noise, that passes.
    float passband() const { return d_passband; }

    //! The output at input samples first, first + decimation()... up to but without `end`.
    samples read(const recording& input, int64_t first, int64_t end) const;

private:
    double d_center;
    int d_decimation;
    float d_passband;
    samples d_taps;
};

//! Where between two input samples a signal of the given power starts (`rising`) or stops.
int64_t find_edge(const extractor& tuner, const recording& input, int64_t first, int64_t end, float signal,
                  float noise_density, bool rising);

} // namespace gr::modclass::dsp
