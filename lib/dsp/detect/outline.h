// From one bright spot to the box of the signal that made it.
#pragma once

#include "box.h"
#include "waterfall.h"

namespace gr::modclass::dsp {

//! The box of the signal that is strongest in a spot.
box outline(const waterfall& power, real_view floor, interval frames, interval bins);

} // namespace gr::modclass::dsp
