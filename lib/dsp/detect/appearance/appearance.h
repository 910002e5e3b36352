#pragma once

#include "../ladder.h"

namespace gr::modclass::dsp {

constexpr int appearance_size = 326;

//! What a box and its surroundings look like, as `appearance_size` numbers for the judge.
//!
//! Frequencies are in units of its width, times in cycles of that, and levels relative to its own. So one judge serves
//! every scale, and needs no noise floor. A box and its mirror image look the same.
reals appearance(const ladder& spectra, const box& place);

} // namespace gr::modclass::dsp
