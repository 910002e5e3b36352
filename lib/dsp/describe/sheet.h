#pragma once

#include "lines.h"

namespace gr::modclass::dsp {

//! Writes one group of features in turn.
class sheet
{
public:
    explicit sheet(std::span<float> cells) : d_cells(cells) {}

    //! \throws std::logic_error past the size of the group.
    void add(float value);

    //! The logarithm of a positive quantity, which levels off below `least`.
    void add_log(float value, float least = 1e-3F) { add(std::log(std::max(value, 0.0F) + least)); }

    //! A log-likelihood ratio or the like. Those span thousands, but it is the first few units that decide.
    void add_evidence(float value) { add(std::copysign(std::log(1 + std::abs(value) / 2), value)); }

    //! Root shares of `count` cells from `low` to `high`. Outliers fall in the end cells.
    //! Every `stride`-th value counts, by its weight if there are weights.
    void add_histogram(real_view values, real_view weights, float low, float high, int count, int stride = 1);

    //! For 24 cells from 1/128 of the bandwidth to 1.4 times it: the strength of the clearest line, and for
    //! every other cell the level.
    void add_lines(const line_spectrum& spectrum, float width);

    //! Leaves at zero the features of something that the signal does not have.
    void skip(int count) { d_used += count; }

    size_t unused() const { return d_cells.size() - d_used; }

private:
    std::span<float> d_cells;
    size_t d_used = 0;
};

} // namespace gr::modclass::dsp
