#pragma once

#include "../fft.h"
#include "backlog.h"
#include "bfloat.h"

#include <optional>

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

    //! Adds the frames that end by a time.
    void extend(const backlog& input, int64_t until);

    //! The first sample of the next frame.
    int64_t needed_from() const { return d_levels[0].count * d_hop; }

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

    reals row(int level, int64_t index, interval bins) const;

    //! The mean of each bin over a time; empty if it has no row there.
    reals spectrum(period time, interval bins) const;
    float level_in(period time, passband band) const { return mean(spectrum(time, bins_of(band))); }

    //! How many independent frames that is the mean of.
    float looks(period time) const { return static_cast<float>(rows_in(time, 0).size()) * looks_in_row(0); }
    float looks_in_row(int level) const;

    //! The mean over some bins in each row.
    reals profile(period rows, int level, interval bins) const;

private:
    struct ring {
        bfloats cells;
        int64_t capacity; //!< In rows.
        int64_t count = 0;
        reals pooled; //!< The sum of the rows that the next level has yet to get.
    };

    //! Made at the first frame, since a short input never reaches the finer rungs.
    struct transformer {
        explicit transformer(int bins);

        reals window;
        samples frames;
        samples spectra;
        forward_fft fft;
    };

    int lead() const { return (d_bins - d_hop) / 2; } //!< A frame stands for the hop about its middle.
    const bfloat* cells(int level, int64_t index) const;
    bfloat* next_row(int level);
    void add_frame(const sample* spectrum);
    void add_rows(period rows, int level, interval bins, reals& total) const;

    int d_bins;
    int d_hop;
    int d_stride;     //!< Not a power of two, or one bin of every row would fall in the same set of the cache.
    float d_unit = 0; //!< Of the cells: the power of the first frame, so that the gain does not change their rounding.
    std::optional<transformer> d_transformer;
    std::vector<ring> d_levels;
};

} // namespace gr::modclass::dsp
