#pragma once

#include "../vectors.h"

#include <deque>

namespace gr::modclass::dsp {

//! Removes a receiver's DC. It is measured where the input is quietest, so that a burst at 0 Hz keeps its carrier.
class dc_remover
{
public:
    void remove_from(std::span<sample> step);

private:
    struct piece {
        float power;
        sample mean;
    };

    sample estimate() const;

    std::deque<piece> d_pieces;
};

} // namespace gr::modclass::dsp
