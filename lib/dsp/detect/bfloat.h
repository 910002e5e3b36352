#pragma once

#include "../vectors.h"

namespace gr::modclass::dsp {

//! The upper half of a float: all of its range, with an error 56 dB down. Much of the ladder's time goes on touching
//! its memory.
struct bfloat {
    uint16_t bits;

    static bfloat of(float value) { return { static_cast<uint16_t>((std::bit_cast<uint32_t>(value) + 0x8000) >> 16) }; }
    float value() const { return std::bit_cast<float>(uint32_t{ bits } << 16); }
};

using bfloats = std::vector<bfloat, recycling_allocator<bfloat>>;

} // namespace gr::modclass::dsp
