#pragma once

#include "ladder.h"

namespace gr::modclass::dsp {

//! The density of the noise under a box.
//!
//! What lies around a box may be noise, a neighbour, a skirt or a filter's stopband, and only the judge can tell which.
//! So this is the commonest level near the judge's `guess`: beside the box, before it and after it.
float floor_under(const ladder& spectra, const box& place, float guess);

} // namespace gr::modclass::dsp
