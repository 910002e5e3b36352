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

    //! The strongest line that its transitions leave between two rates, at most an octave apart, and then the clearest
    //! in each of some parts of that range. None if it is too short for such symbols.
    //! \param order of the differences. Smooth pulses need 3 to leave a line, and noisy ones 1.
    std::vector<line> clocks_between(float low, float high, int parts, int order) const;

    //! Integrates over each symbol, with the timing following the transitions, and fits levels as fit_eye() does.
    eye eye_at(float rate, int levels, float overlap) const;

private:
    bool holds_symbols_of(float period) const;
    float integral_at(float position) const;

    //! At each step, the square of a difference between means over `lag` steps. Zero on average.
    reals transitions(float step, int lag, int order) const;

    reals d_integral;
    reals d_present; //!< 0 in the gaps between time slots and in fades, and otherwise 1.
    float d_rate;    //!< Values for each input sample.
    float d_tuning;
};

} // namespace gr::modclass::dsp
