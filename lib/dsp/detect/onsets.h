// The CFAR test that every search starts from: has the power in a few bins risen?
#pragma once

#include "../band.h"

namespace gr::modclass::dsp {

//! In noise of any spectrum, this share of the tested cells seem to have risen.
constexpr double false_alarm_rate = 1e-6;

//! How many independent values the mean of `width` adjoining bins is worth, under Hann's window.
float independent_bins(int width);

//! The ratio that two means of `looks` independent values exceed at a false-alarm rate.
float rise_threshold(float looks, double rate = false_alarm_rate);

//! The runs of bins around each of which the mean of `width` bins, an odd number, is `threshold` times what it was.
std::vector<interval> risen(real_view now, real_view before, int width, float threshold);

} // namespace gr::modclass::dsp
