#pragma once

#include "../band.h"

#include <optional>

namespace gr::modclass::dsp {

//! One signal in a standard form: centred, filtered, at unit power, with 2.8 to 3.7 samples for each
//! cycle of its bandwidth. Every feature is measured on this, so none depends on the input's gain or rate.
struct baseband {
    samples iq;
    samples bins;       //!< The transform of iq, DC first, before its ends were cut.
    int lead = 0;       //!< How many samples were cut from the start.
    float width;        //!< The bandwidth, in cycles per sample of iq.
    float rate;         //!< Samples of iq for each input sample.
    float tuning;       //!< The input frequency that is now at 0.
    band measured;      //!< In the input's units.
    float from_dc;      //!< In bins of the input, up to a few: the receiver's own line lies at 0. Given bands are far.
    samples frame_bins; //!< The transform of the input, DC first: unfiltered, and with the noise beside the band.
    int frame_size;     //!< How many samples that is the transform of.

    int size() const { return length(bins); }

    float band_bins() const { return width * size(); }
    int center_bin() const { return nearest(tuning * length(frame_bins)); }

    //! `count` of frame_bins from `first` on, counted from the band's centre. Zero beyond half a turn from it.
    samples bins_from(int first, int count) const;

    //! How many samples last `cycles` over the bandwidth; at least one.
    int span(float cycles) const { return std::max(nearest(cycles / width), 1); }

    //! iq through a real, even filter, whose gain at k bins from DC is gains[k] and then zero.
    samples filtered(real_view gains) const;
};

//! Where no band is given, it is measured, and a receiver's DC is removed.
baseband condition(sample_view frame, std::optional<band> known);

//! `size` bins, DC first, of those around `center`, times the gains at 0, 1, 2... bins from it.
samples select_bins(sample_view bins, int center, real_view gains, int size);

//! Gains at 0, 1, 2... bins: 1 up to `pass`, then a quarter of a cosine down to 0 at `stop`.
reals cosine_edge(float pass, float stop);

} // namespace gr::modclass::dsp
