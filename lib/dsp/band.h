// Where in a spectrum a signal lies.
#pragma once

#include "vectors.h"

#include <algorithm>

namespace gr::modclass::dsp {

//! From `begin` up to but without `end`.
template <typename T>
struct range {
    T begin = 0;
    T end = 0;

    T size() const { return end - begin; }
    bool contains(T value) const { return begin <= value && value < end; }
    range widened(T margin) const { return { begin - margin, end + margin }; }
    real_view of(real_view values) const { return values.subspan(begin, size()); }
    bool operator==(const range&) const = default;

    //! What both cover. Its size is negative by the gap between them where they do not meet.
    range operator&(range other) const { return { std::max(begin, other.begin), std::min(end, other.end) }; }
    range operator|(range other) const { return { std::min(begin, other.begin), std::max(end, other.end) }; }
};

//! Bins, or indices into any array.
using interval = range<int>;

//! A signal's place in the spectrum, in cycles per sample.
struct band {
    float center = 0;
    float width = 1;
    float snr = 0; //!< Signal over noise within the band, as a ratio.
};

//! The power at which a value is as likely to be signal plus noise as noise alone.
float dividing_level(float signal, float noise);

//! The run of values with the most in it above a threshold.
interval best_run(real_view values, float threshold);

//! The level of a band's edges: where its signal sinks into the noise, or 15 dB under its mean density if that comes
//! first. The strongest line is left out of that mean, so a carrier does not hide its sidebands.
float edge_threshold(real_view band, float noise);

//! The band of the one signal in a spectrum (DC in the middle, `looks` periodograms to a bin), with the
//! noise taken from beside it. Where nothing stands out, the signal is taken to fill the spectrum.
band measure_band(real_view density, float looks);

//! The same for a periodogram of `count` samples, DC first, within `passband` of the rate around DC.
band measure_band(reals periodogram, int count, float passband);

//! Whether a line at 0 Hz is a signal's own carrier and not the receiver's DC. The sidebands of AM, OOK
//! and FM lie along or across their carrier, so their mean square (`sidebands`) is aligned with its square.
bool is_carrier(sample line, sample sidebands, float sideband_power);

} // namespace gr::modclass::dsp
