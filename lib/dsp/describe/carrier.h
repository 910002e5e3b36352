// Following the carrier's phase through recovered symbols.
#pragma once

#include "equaliser.h"

namespace gr::modclass::dsp {

//! Unit phasors that undo the carrier, from the symbols' fourth powers and the frequency of their line.
//! They put a square constellation on the axes' grid, and follow drift as fast as the noise allows.
samples undo_carrier(sample_view fourth_powers, float line_frequency);

struct grid_fit {
    float first_error; //!< The mean squared distance to the grid at the start: 1 for points spread evenly.
    float error;       //!< The same at the end.
    samples symbols;   //!< At unit signal power.
};

//! Locks the equaliser, the gain and the phase to a square QAM grid of `side` levels, by its decisions.
//! `signal_share` is the part of the symbols' power that is not noise.
grid_fit lock_to_grid(const equaliser& filter, equaliser::taps weights, samples turns, int side, float signal_share);

} // namespace gr::modclass::dsp
