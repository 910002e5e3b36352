#pragma once

#include "../band.h"

namespace gr::modclass::dsp {

struct line {
    float frequency = 0; //!< In cycles per sample.
    float strength = 0;  //!< Its power over that of the bins around it. Noise reaches about 8.
    float power = 0;
};

//! A power spectrum that is searched for lines. Frequencies are in cycles per sample.
class line_spectrum
{
public:
    //! Of a real signal less its mean, from 0 to 0.5.
    line_spectrum(real_view signal, int size);

    //! Of a complex signal, from -0.5 to 0.5.
    line_spectrum(sample_view signal, int size);

    //! The line that stands out most, between two frequencies.
    line clearest(float low, float high) const;

    //! The line with the most power.
    line strongest(float low, float high) const;

    //! The line within a bin or two of a frequency.
    line near(float frequency) const;

    //! The lowest line that stands out and has nearly the power of any other: the rate of a train of pulses.
    //! Below 0 Hz, the one with the most power.
    line fundamental(float low, float high) const;

    //! The share of all power that lies in each bin, on average, times the number of bins.
    float level(float low, float high) const;

    //! The strength of the clearest line.
    float strength(float low, float high) const;

    //! The strength of a line that drift has smeared over `width` bins.
    float smeared_strength(float low, float high, int width) const;

private:
    line_spectrum(reals power, int size, int zero);
    interval bins(float low, float high) const;
    line line_at(int bin) const;

    reals d_power;
    reals d_strength;
    float d_mean;
    int d_size;
    int d_zero; //!< The bin of 0 Hz.
};

} // namespace gr::modclass::dsp
