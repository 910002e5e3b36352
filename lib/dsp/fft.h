// Fourier transforms through FFTW, unscaled, with DC first. Safe from any thread.
#pragma once

#include "vectors.h"

struct fftwf_plan_s;

namespace gr::modclass::dsp {

//! The least of 4, 5 and 6 times a power of two that holds `count`. Keeping to these bounds the number of plans.
int fast_size(int count);

//! A forward transform for tight loops, between aligned arrays of its size.
class forward_fft
{
public:
    explicit forward_fft(int size, bool in_place = false);
    void operator()(samples& in, samples& out) const;

private:
    fftwf_plan_s* d_plan;
};

//! The transform of x padded with zeros to `size`.
samples spectrum(sample_view x, int size);
samples inverse_spectrum(samples bins);

reals power_spectrum(sample_view x, int size);

//! Bins 0 to size / 2 of a real signal, less its mean.
reals power_spectrum(real_view x, int size);

//! Moves DC to the middle.
reals centred(reals bins);

} // namespace gr::modclass::dsp
