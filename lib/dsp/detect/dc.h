#pragma once

#include "../vectors.h"

#include <algorithm>
#include <array>
#include <deque>

namespace gr::modclass::dsp {

//! Removes a receiver's DC. It is measured where the input is quietest, so that a burst at 0 Hz keeps its carrier.
//! A steady carrier is kept too, once its sidebands have shown it to be one.
class dc_remover
{
public:
    //! It remembers about three times `step` samples.
    explicit dc_remover(int step) : d_stride(std::clamp(step / 32, 128, 1 << 15)) {}

    void remove_from(std::span<sample> chunk);

private:
    //! The means of a piece's values and of their squares, in ever narrower bands around 0 Hz.
    struct moments {
        float power;
        sample square;
        int count;
    };

    struct piece {
        sample mean;
        std::array<moments, 3> bands;
    };

    static piece measure(sample_view part);
    static bool has_sidebands(const std::vector<const piece*>& pieces, sample line);
    sample estimate();

    size_t d_stride;
    std::deque<piece> d_pieces;
    sample d_carrier; //!< 0 unless the line at 0 Hz is one.
};

} // namespace gr::modclass::dsp
