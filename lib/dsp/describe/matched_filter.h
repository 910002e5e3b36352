// Finding the clock and the pulse of a linear modulation from its spectrum, down to where noise hides them.
// Frequencies are in bins of the frame's transform.
#pragma once

#include "baseband.h"

namespace gr::modclass::dsp {

struct faint_clock {
    float rate = 0;
    float evidence = 0; //!< The logarithm of the odds that there is a clock, given that most lie near the bandwidth.
};

//! The noise in each bin of the frame.
float noise_density(const baseband& signal);

//! The rate at which the two edges of the band agree best, with each bin weighted by what its noise leaves of it.
faint_clock find_clock(const baseband& signal, float noise);

//! The output of the root-raised-cosine filter whose spectrum best explains the signal's.
struct matched_signal {
    matched_signal(const baseband& signal, float rate, float noise);

    samples iq;  //!< At unit power.
    float clock; //!< In cycles per sample of iq.
    float noise; //!< Its share of the power.
    float roll_off;
    float shift;  //!< From the band's centre to the filter's, over the symbol rate.
    float misfit; //!< How far the spectrum is from a raised cosine: echoes, lines, another pulse.
};

} // namespace gr::modclass::dsp
