// Fourier transforms through FFTW, unscaled, with DC first. Safe from any thread.
#pragma once

#include "vectors.h"

#include <memory>

struct fftwf_plan_s;

namespace gr::modclass::dsp {

//! The least of 4, 5 and 6 times a power of two that holds `count`. Keeping to these bounds the number of plans.
int fast_size(int count);

//! A forward transform for tight loops, of `count` frames that follow each other. The size is a power of two,
//! and only frames of up to 4096 may come several at once.
//!
//! The plans that FFTW guesses for long frames are several times slower than its measured ones, which take seconds to
//! make. So a long frame is dealt into rows that fit the cache, and joined by one step of Cooley and Tukey's method.
class forward_fft
{
public:
    explicit forward_fft(int size, int count = 1);

    //! Between aligned arrays. `in` is left as it was. Each thread needs a transform of its own.
    void operator()(sample_view in, std::span<sample> out) const;

private:
    int d_size;
    int d_rows; //!< 1 unless the frame is long.
    fftwf_plan_s* d_plan;
    std::unique_ptr<forward_fft> d_row_fft;
    samples d_twiddles;
    mutable samples d_dealt;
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
