#pragma once

#include "../band.h"
#include "../stft.h"

#include <array>
#include <map>

namespace gr::modclass::dsp {

//! Power by frame and bin, with quick means over any stretch of time or band.
class waterfall
{
public:
    //! Sums are kept over slabs of this many frames, and over lanes of this many bins.
    static constexpr int group = 16;

    //! Empties it. `bins` is a multiple of `group`.
    void reset(int bins, int most_frames);

    //! Adds the frames of `iq`, less its DC, that it does not have yet.
    void extend(stft& transform, sample_view iq, sample dc);

    //! Drops the oldest frames, in whole slabs.
    void drop(int frames);

    //! Becomes a copy of another, in which some bands are erased throughout. Only a copy has lanes.
    void assign(const waterfall& other, const std::vector<interval>& erased, real_view floor);

    interval frames() const { return { 0, d_frames }; }
    interval bins() const { return { 0, d_bins }; }

    //! The mean of each bin over some frames.
    reals spectrum(interval frames) const;

    //! The mean of each lane over some frames.
    reals coarse_spectrum(interval frames) const;

    //! The mean of each frame over some bins. It stays valid until the waterfall changes.
    real_view profile(interval frames, interval bins) const;

    //! The mean of a region.
    float level(interval frames, interval bins) const;

    //! Lowers a region to the floor, so that it is not found again.
    void erase(interval frames, interval bins, real_view floor);

private:
    //! A row for each frame or slab.
    struct table {
        reals values;
        size_t stride = 0;

        void resize(int rows, int columns);
        float* row(int index) { return &values[index * stride]; }
        const float* row(int index) const { return &values[index * stride]; }
    };

    void add_up_slab(int slab, interval bins);
    void add_up_lanes(int frame, interval bins);
    reals add_up_frames(interval frames, interval bins) const;
    void add_up(interval frames, interval bins, std::span<float> means) const;

    int d_bins = 0;
    int d_frames = 0;
    table d_cells;
    table d_slabs;
    table d_lanes;
    mutable std::map<std::array<int, 4>, reals>
        d_profiles; //!< Signals are compared in pairs, so each is asked for often.
};

} // namespace gr::modclass::dsp
