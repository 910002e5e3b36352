// Where in a spectrum a signal lies.
#pragma once

#include "vectors.h"

#include <algorithm>

namespace gr::modclass::dsp {

//! Bins or frames, from `begin` up to but without `end`.
struct interval {
    int begin = 0;
    int end = 0;

    int size() const { return end - begin; }
    float middle() const { return (begin + end - 1) / 2.0F; }
    bool contains(int index) const { return begin <= index && index < end; }
    interval widened(int margin) const { return { begin - margin, end + margin }; }
    real_view of(real_view values) const { return values.subspan(begin, size()); }
    bool operator==(const interval&) const = default;
};

//! What both cover. Its size is negative by the gap between them where they do not meet.
inline interval operator&(interval a, interval b) { return { std::max(a.begin, b.begin), std::min(a.end, b.end) }; }
inline interval operator|(interval a, interval b) { return { std::min(a.begin, b.begin), std::max(a.end, b.end) }; }

//! A signal's place in the spectrum, in cycles per sample.
struct band {
    float center = 0;
    float width = 1;
    float snr = 0; //!< Signal over noise within the band, as a ratio.
};

//! The power at which a value is as likely to be signal plus noise as noise alone.
float dividing_level(float signal, float noise);

//! The noise on either side of a band: beside it and not far off, since floors slope and end.
float flank_level(real_view density, interval inside);

//! The bins that hold a signal, in a spectrum whose noise is at the level `noise`.
//!
//! Edges lie where the signal sinks into the noise, or 15 dB under its mean density if that comes first.
//! The strongest line is left out of that mean, so a carrier does not hide its sidebands.
//! `core` is known to belong, however wide the gaps in it.
interval occupied(real_view density, float noise, interval core);

//! The band of the one signal in a spectrum (DC in the middle, `looks` periodograms to a bin), with the
//! noise taken from beside it. Where nothing stands out, the signal is taken to fill the spectrum.
band measure_band(real_view density, float looks);

//! The same for a periodogram of `count` samples, DC first, within `passband` of the rate around DC.
band measure_band(reals periodogram, int count, float passband);

//! Whether a line at 0 Hz is a signal's own carrier and not the receiver's DC. The sidebands of AM, OOK
//! and FM lie along or across their carrier, so their mean square (`sidebands`) is aligned with its square.
bool is_carrier(sample line, sample sidebands, float sideband_power);

} // namespace gr::modclass::dsp
