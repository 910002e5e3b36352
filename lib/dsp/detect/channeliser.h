// One forward FFT for the whole stream, and a small inverse one for each signal: overlap-save.
#pragma once

#include "../fft.h"
#include "backlog.h"
#include "scales.h"

#include <map>

namespace gr::modclass::dsp {

//! A band of the stream, tuned to 0 and decimated.
class channel
{
public:
    //! \param width passes unchanged, and all from 0.95 of it on either side of the centre is stopped.
    //! \param decimation is a power of two, and at most 0.6 over the width unless it is 1.
    channel(double center, double width, int decimation, int block);

    double center() const { return d_center; }
    double width() const { return d_width; }
    int decimation() const { return d_decimation; }

    //! How many input samples an output sample depends on, each way.
    int64_t reach() const { return int64_t{ d_coarse_decimation } * (d_half + 1); }

private:
    friend class channeliser;

    double d_center;
    double d_width;
    int d_decimation;
    int d_coarse_decimation; //!< What the inverse FFT does. A short filter does the rest.
    int d_coarse_bin = 0;
    int d_half = 0; //!< How many of the filter's taps lie on each side of the middle one.
    reals d_taps;   //!< Each twice, once for each rail.
};

//! Keeps the recent past of a stream as spectra, from which any channel can be read at a cost in proportion to its
//! width.
class channeliser
{
public:
    explicit channeliser(const scales& sizes);

    //! Takes the samples that are new.
    void extend(const backlog& input, bool last);
    int64_t needed_from() const { return d_count * d_hop - d_size / 4; }

    //! The time for which a channel can be read.
    period available(const channel& wanted) const;

    //! The output at each multiple of the decimation within a time. Adjoining reads join without a seam.
    samples read(const channel& wanted, period time);

private:
    std::span<sample> bins_of(int64_t block)
    {
        return std::span(d_blocks).subspan(block % d_capacity * d_size, d_size);
    }
    samples coarse(const channel& wanted, period indices);
    const reals& gains_for(int size);

    int d_size;
    int d_hop;
    forward_fft d_fft;
    int64_t d_capacity; //!< In blocks.
    samples d_blocks;   //!< A ring.
    int64_t d_count = 0;
    int64_t d_now = 0;
    bool d_has_ended = false;
    std::map<int, reals> d_gains;
};

} // namespace gr::modclass::dsp
