// Vector arithmetic that the detector's stages share, where the compiler would not find it unaided.
#pragma once

#include "../vectors.h"

namespace gr::modclass::dsp {

constexpr size_t lane_count = 8;

//! It may lie anywhere in an array of floats.
using lanes = float __attribute__((vector_size(lane_count * sizeof(float)), aligned(4), may_alias));

//! Multiplies samples by real gains, of which there is one for each rail.
inline void weigh(const sample* in, real_view gains, sample* out)
{
    volk_32f_x2_multiply_32f(reinterpret_cast<float*>(out), reinterpret_cast<const float*>(in), gains.data(),
                             gains.size());
}

} // namespace gr::modclass::dsp
