#pragma once

#include "fft.h"

namespace gr::modclass::dsp {

//! Power spectra of Hann-windowed frames, DC in the middle. A tone of amplitude 1 on a bin reads 1.
class stft
{
public:
    static constexpr int largest_size = 1 << 20;

    //! \throws std::invalid_argument unless `size` is even and from 4 to largest_size, and `hop` is positive.
    stft(int size, int hop);

    int size() const { return length(d_frame); }
    int hop() const { return d_hop; }

    //! How many whole frames `count` samples hold.
    size_t frames_in(size_t count) const;

    //! Writes a row for each whole frame of x, in decibels no lower than -300.
    void decibels(sample_view x, float* rows);

private:
    int d_hop;
    samples d_frame;
    samples d_bins;
    reals d_window; //!< One weight for each rail.
    forward_fft d_fft;
};

} // namespace gr::modclass::dsp
