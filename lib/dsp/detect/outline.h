// From one bright spot to the box of the signal that made it.
#pragma once

#include "box.h"
#include "waterfall.h"

namespace gr::modclass::dsp {

//! Measures the band over the signal's time, and the time over its band, in turn until they agree.
box outline(const waterfall& power, real_view floor, interval frames, interval bins);

} // namespace gr::modclass::dsp
