// Places in time and frequency.
#pragma once

#include "../band.h"

#include <cstdint>

namespace gr::modclass::dsp {

//! Samples, counted from the start of the capture segment; or rows of a spectrogram.
using period = range<int64_t>;

//! Frequencies, in cycles per sample.
using passband = range<double>;

constexpr passband whole_band = { -0.5, 0.5 };

inline double center_of(passband band) { return (band.begin + band.end) / 2; }

//! The share of `a` that `b` covers.
template <typename T>
float covered(range<T> a, range<T> b)
{
    return a.size() > 0 ? static_cast<float>(std::max<T>((a & b).size(), 0) / static_cast<double>(a.size())) : 0;
}

//! Intersection over union.
template <typename T>
float agreement(range<T> a, range<T> b)
{
    return covered(a | b, a & b);
}

//! Where a signal may be.
struct box {
    period time;
    passband band;
    float on = 0;    //!< The mean power density in it.
    float off = 0;   //!< That of the same band without the signal, as far as is known.
    int64_t gap = 0; //!< The longest silence that it may hold, in samples.

    double width() const { return band.size(); }

    //! The time-bandwidth product: how many independent samples it holds.
    double cycles() const { return static_cast<double>(time.size()) * width(); }

    //! How many samples last this many cycles of its bandwidth.
    int64_t samples_in(double count) const { return static_cast<int64_t>(count / width()) + 1; }

    float power() const { return std::max(on - off, 0.0F) * static_cast<float>(width()); }
};

//! The rough place of something that could be a signal.
struct seed {
    box place;
    bool is_onset; //!< Otherwise it was there already, and its `off` is not known.
};

} // namespace gr::modclass::dsp
