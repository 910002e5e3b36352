#pragma once

#include "box.h"
#include "waterfall.h"

namespace gr::modclass::dsp {

//! One box for each transmission: the pieces of one are joined, and a strong signal's products are dropped.
//! Strongest first.
std::vector<box> resolve(std::vector<box> boxes, const waterfall& power, real_view floor);

} // namespace gr::modclass::dsp
