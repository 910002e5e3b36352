#pragma once

#include "baseband.h"

#include <array>

namespace gr::modclass::dsp {

//! Recovers the symbols of a linear modulation: a matched filter, a clock, and taps half a symbol apart.
//!
//! The taps learn from the whole frame at once, by Newton steps, so a few hundred symbols are enough.
class equaliser
{
public:
    static constexpr int tap_count = 17;
    using taps = std::array<sample, tap_count>;

    //! `clock` is in cycles per sample, to within a part of a bin.
    //! corrected() and blind() are for one that `adapts`.
    equaliser(const baseband& signal, float clock, bool adapts);

    //! From the matched filter's output, at unit power.
    equaliser(samples matched, float clock);

    //! Makes it one that adapts, which is most of its cost.
    void start_adapting();

    //! How many symbols the frame holds.
    int size() const { return d_size; }

    //! Taps that pass the matched filter's output.
    static taps plain();

    samples apply(const taps& weights) const;

    //! The taps whose output is nearest to the present output plus `errors`.
    taps corrected(taps weights, sample_view errors) const;

    //! Taps that make the amplitude steadiest, or plain() if chance would explain their gain.
    taps blind() const;

    //! The same, but warier: taps that are fitted to noise make one QAM look like another.
    taps blind_if_needed() const;

private:
    sample_view input(int tap) const;
    void factorise();

    struct descent {
        taps weights;
        float gain; //!< The fall in kurtosis, times the number of symbols.
        float kurtosis;
    };

    //! Stops after a step that gains less than enough.
    descent descend(float first_enough, float enough) const;

    samples d_matched;
    double d_first = 0;               //!< The first symbol instant in it.
    double d_period = 0;              //!< In samples.
    std::array<samples, 2> d_streams; //!< At the symbol instants, and half way between.
    int d_size = 0;
    std::array<taps, tap_count> d_cholesky{}; //!< Of the inputs' covariance.
};

//! The mean fourth power over the squared mean power: 1 for PSK, 2 for noise.
float kurtosis(sample_view symbols);

} // namespace gr::modclass::dsp
