// Spectrograms of the recent past, at every resolution.
#pragma once

#include "../fft.h"
#include "box.h"
#include "scales.h"

namespace gr::modclass::dsp {

//! The spectrogram at one FFT size. White noise of power 1 has a density of 1 in every bin, and DC is in the middle.
//!
//! A row of level 0 is one frame; a row of each further level is the mean of `pooling` rows of the one before. So the
//! mean over any time costs a few rows.
class rung
{
public:
    static constexpr int pooling = 8;

    //! It keeps at least `history` samples' worth of rows.
    rung(int bins, int hop, int64_t history);

    //! Adds the frames that end within `recent`, whose first sample has the index `first`.
    void extend(sample_view recent, int64_t first);

    int bins() const { return d_bins; }
    int levels() const { return length(d_levels); }
    int64_t row_length(int level) const { return int64_t{ d_hop } << (3 * level); }

    //! The last level whose rows are no longer than this, or the first.
    int level_for(int64_t row_length) const;

    //! The rows that it has.
    period rows(int level) const;

    //! Those of them that lie mostly within a time.
    period rows_in(period time, int level) const;
    period time_of(period rows, int level) const;

    //! The time that it covers, from the very first sample until its rows begin to be reused.
    period kept() const { return { rows(0).begin == 0 ? 0 : time_of(rows(0), 0).begin, time_of(rows(0), 0).end }; }

    //! At least one bin.
    interval bins_of(passband band) const;
    passband band_of(interval bins) const;

    real_view row(int level, int64_t index) const;

    //! The mean of each bin over a time; empty if it has no row there.
    reals spectrum(period time, interval bins) const;

    //! How many independent frames that is the mean of.
    float looks(period time) const { return static_cast<float>(rows_in(time, 0).size()) * looks_in_row(0); }
    float looks_in_row(int level) const;

    //! The mean over some bins in each row.
    reals profile(period rows, int level, interval bins) const;

private:
    struct ring {
        reals cells;
        int64_t capacity; //!< In rows.
        int64_t count = 0;
    };

    int lead() const { return (d_bins - d_hop) / 2; } //!< A frame stands for the hop about its middle.
    float* next_row(int level);
    void pool_last(int level);
    void add_rows(period rows, int level, interval bins, reals& total) const;

    int d_bins;
    int d_hop;
    int d_stride; //!< Not a power of two, or one bin of every row would fall in the same set of the cache.
    reals d_window;
    samples d_frame;
    samples d_transform;
    std::vector<ring> d_levels;
};

//! Rungs whose FFT sizes rise by fours, so that on one of them any signal is 4 to 16 bins wide.
class ladder
{
public:
    explicit ladder(const scales& sizes);

    //! Takes the next samples.
    void extend(sample_view chunk);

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
    samples d_recent; //!< Ends at `d_now`, and holds at least the longest frame.
    std::vector<rung> d_rungs;
    reals d_peaks; //!< A ring.
};

} // namespace gr::modclass::dsp
