// What the receiver gives when there is no signal.
#pragma once

#include "waterfall.h"

namespace gr::modclass::dsp {

//! The noise in each bin. Taking the quieter times removes bursts; then whatever stands on less than
//! 0.3 of the band is cut away, which removes steady signals and leaves slopes and roll-off.
reals estimate_floor(const waterfall& power);

//! The mean of the samples in their quietest stretches, so that a burst at 0 Hz does not count.
sample estimate_dc(sample_view x);

//! Whether the converter is at its limits, judged by how many values equal the most extreme.
bool is_clipped(sample_view x);

} // namespace gr::modclass::dsp
