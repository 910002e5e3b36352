#pragma once

#include "box.h"
#include "waterfall.h"

namespace gr::modclass::dsp {

//! Whether a box is only what a stronger signal has made: its skirts, its IQ image, or a harmonic of its clipping.
bool is_product(const box& weak, const box& strong, const waterfall& power, real_view floor);

} // namespace gr::modclass::dsp
