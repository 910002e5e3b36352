#pragma once

#include "box.h"
#include "waterfall.h"

#include <optional>

namespace gr::modclass::dsp {

//! The frame at which one signal gives way to another in a band that overlaps its own, if a box holds two such.
//! The sum of their powers shows no gap, but an edge of the box is solidly on to one side and empty to the other.
std::optional<int> find_handover(const waterfall& power, const box& found);

} // namespace gr::modclass::dsp
