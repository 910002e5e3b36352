#pragma once

#include "../band.h"

namespace gr::modclass::dsp {

//! The least ratio between two levels of a spectrum that is more than chance, where each is the mean of `looks`.
float significant_ratio(float looks);

//! Everything in a spectrum that could be one signal: each peak that stands out, and each group of neighbouring peaks,
//! cut at several depths. No floor is assumed. Those wider than `widest` bins are left out.
std::vector<interval> humps(real_view spectrum, float looks, int widest);

} // namespace gr::modclass::dsp
