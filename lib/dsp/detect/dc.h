#pragma once

#include "../vectors.h"

#include <algorithm>
#include <deque>

namespace gr::modclass::dsp {

//! Removes a receiver's DC. It is measured where the input is quietest, so that a burst at 0 Hz keeps its carrier.
class dc_remover
{
public:
    //! It remembers about three times `step` samples.
    explicit dc_remover(int step) : d_stride(std::clamp(step / 32, 128, 1 << 15)) {}

    void remove_from(std::span<sample> chunk);

private:
    struct piece {
        float power;
        sample mean;
    };

    sample estimate() const;

    size_t d_stride;
    std::deque<piece> d_pieces;
};

} // namespace gr::modclass::dsp
