#pragma once

#include "../band.h"

namespace gr::modclass::dsp {

//! Power by frame and bin, with quick means over any stretch of time.
class waterfall
{
public:
    //! Takes a copy of `cells`, a row of `bins` for each frame.
    void assign(real_view cells, int bins);

    interval frames() const { return { 0, length(d_cells) / d_bins }; }
    interval bins() const { return { 0, d_bins }; }

    //! The mean of each bin over some frames.
    reals spectrum(interval frames) const;

    //! The mean of each frame over some bins.
    reals profile(interval frames, interval bins) const;

    //! Lowers a region to the floor, so that it is not found again.
    void erase(interval frames, interval bins, real_view floor);

private:
    void add_up(int slab, interval bins);

    int d_bins = 1;
    reals d_cells;
    reals d_slabs; //!< Sums over runs of frames.
};

} // namespace gr::modclass::dsp
