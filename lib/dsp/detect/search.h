#pragma once

#include "box.h"
#include "waterfall.h"

namespace gr::modclass::dsp {

//! Boxes for all that stands above the floor, and then for the floor's own plateaus, as backdrops.
//!
//! Tiles of every shape are tested, from long to brief, so a faint carrier and a click are both seen at
//! their best. Each find is erased from `power` before the search goes on.
std::vector<box> search(waterfall& power, real_view floor);

} // namespace gr::modclass::dsp
