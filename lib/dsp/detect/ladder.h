// Spectrograms of the recent past, at every resolution.
#pragma once

#include "rung.h"
#include "scales.h"

namespace gr::modclass::dsp {

//! Rungs whose FFT sizes rise by fours, so that on one of them any signal is 4 to 16 bins wide.
class ladder
{
public:
    explicit ladder(const scales& sizes);

    //! Takes the samples that are new.
    void extend(const backlog& input);
    int64_t needed_from() const;

    const scales& sizes() const { return d_sizes; }
    int64_t now() const { return d_now; }
    const std::vector<rung>& rungs() const { return d_rungs; }

    //! The finest rung on which a box is at most `most_bins` wide and lasts `least_frames`; or the first.
    const rung& rung_for(const box& place, double most_bins, double least_frames) const;

    //! The one that shows a box's shape in frequency.
    const rung& shape_rung(const box& place) const { return rung_for(place, 64, 3); }

    //! The one that shows it in time, and still tells it from its neighbours.
    const rung& time_rung(const box& place) const { return rung_for(place, 16, 3); }

    //! The time in which a signal as wide as this box is looked at.
    period window_for(const box& place) const;

    //! The greatest power on either rail, for each 256 samples of a time. Where it is flat, the converter clips.
    reals peaks(period time) const;

private:
    scales d_sizes;
    int64_t d_now = 0;
    std::vector<rung> d_rungs;
    reals d_peaks; //!< A ring.
};

} // namespace gr::modclass::dsp
