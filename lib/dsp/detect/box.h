#pragma once

#include "../band.h"

namespace gr::modclass::dsp {

//! A carrier takes up to this many bins.
constexpr int line_bins = 7;

//! A signal's place in a waterfall.
struct box {
    interval frames;
    interval bins;
    interval skirts;       //!< The bins out to where it meets the noise or a neighbour.
    float density = 0;     //!< Its mean power in a bin, above the noise.
    float noise = 0;       //!< The noise in a bin.
    int patience = 0;      //!< How many frames of silence it may hold and still be one transmission.
    bool backdrop = false; //!< Too wide and steady to tell from the floor: only a model can say if it is noise.
    bool clipped = false;
    float rival = 0;         //!< The power of the strongest box that shares its time.
    bool carried = false;    //!< Found in an earlier window, and only checked in this one.
    bool is_product = false; //!< Of a stronger signal elsewhere.

    float power() const { return density * bins.size(); }
    float energy() const { return power() * frames.size(); }
};

//! The share of `a` that `b` covers.
inline float covered(interval a, interval b) { return static_cast<float>(std::max((a & b).size(), 0)) / a.size(); }

//! Whether a narrow band could be a wide signal at rest: its middle, or a bare tone anywhere in it.
inline bool is_core_of(interval narrow, interval wide)
{
    const bool is_central = std::abs(narrow.middle() - wide.middle()) <= 0.12F * wide.size();
    return covered(narrow, wide) > 0.5F && (is_central || narrow.size() <= line_bins);
}

//! Intersection over union.
inline float agreement(interval a, interval b) { return covered(a | b, a & b); }

} // namespace gr::modclass::dsp
