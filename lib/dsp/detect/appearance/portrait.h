#pragma once

#include "../ladder.h"
#include "statistics.h"

namespace gr::modclass::dsp {

//! A box in units of its own size and level, and the numbers that have been taken of it so far.
class portrait
{
public:
    static constexpr int most_rows = 128;
    static constexpr double flank = 2; //!< In widths: how far `spectrum` reaches on each side.

    portrait(const ladder& spectra, const box& place);

    //! Across the box runs from 0 to 1, toward the side that holds more power.
    passband across(double low, double high) const;

    //! The means of a spectrum of the bins `around`, between edges across the box.
    reals in_cells(real_view levels_by_bin, std::span<const double> edges) const;

    //! The amplitude in some bins, at up to `most_rows` rows in a few runs.
    fluctuation amplitudes(const rung& scale, period rows, int depth, interval bins) const;

    void add(float value) { numbers.push_back(value); }
    void add_log(double value, double least, double most) { add(std::log10(float(std::clamp(value, least, most)))); }
    void add_level(float density);

    const ladder& spectra;
    const box& place;
    const rung& shape;
    const rung& time;
    const interval around; //!< The bins of `shape` that the box and its flanks span.
    const float level;
    reals spectrum; //!< In those bins.
    reals numbers;

private:
    bool d_is_mirrored = false;
};

//! The strongest other signals: near a box, and anywhere.
struct rivals {
    passband neighbour;
    passband blocker;
};

// spectral.cc
void add_shape(portrait& of);
void add_detail(portrait& of);
void add_tones(portrait& of);

// temporal.cc
void add_course(portrait& of);
void add_flutter(portrait& of);
void add_rhythms(portrait& of, const rivals& others);

// surroundings.cc
rivals add_surroundings(portrait& of);

} // namespace gr::modclass::dsp
