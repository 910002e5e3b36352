// What a discriminator or an envelope detector makes of a keyed signal.
#pragma once

#include "../describe/lines.h"
#include "eye.h"

namespace gr::modclass::dsp {

//! The frequency of FSK, or the envelope of OOK. Rates and frequencies are in cycles per sample of the input.
class keyed_waveform
{
public:
    keyed_waveform(sample_view iq, band occupied, bool envelope);

    //! The clearest and the strongest line that its transitions leave between two rates, at most an octave apart.
    std::pair<line, line> clocks_between(float low, float high) const;

    //! Integrates over each symbol, with the timing following the transitions, and fits levels as fit_eye() does.
    eye eye_at(float rate, int levels, float overlap) const;

private:
    bool holds_symbols_of(float period) const;
    float integral_at(float position) const;

    //! At each step, the square of the change from the next `lag` steps to the `lag` after them. Zero on average.
    reals transitions(float step, int lag) const;

    reals d_integral;
    reals d_present; //!< 0 in the gaps between time slots and in fades, and otherwise 1.
    float d_rate;    //!< Values for each input sample.
    float d_tuning;
};

} // namespace gr::modclass::dsp
