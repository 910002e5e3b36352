#pragma once

#include "baseband.h"

namespace gr::modclass::dsp {

//! The output of the root-raised-cosine filter whose spectrum best explains the signal's.
struct matched_signal {
    //! The symbol rate is in bins of the frame's transform.
    matched_signal(const baseband& signal, float rate);

    samples iq;  //!< At unit power.
    float clock; //!< In cycles per sample of iq.
    float noise; //!< Its share of the power.
    float roll_off;
    float shift;  //!< From the band's centre to the filter's, over the symbol rate.
    float misfit; //!< How far the spectrum is from a raised cosine: echoes, lines, another pulse.
};

} // namespace gr::modclass::dsp
