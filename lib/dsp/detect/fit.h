// Moving the edges of a rough box to where the power changes.
#pragma once

#include "ladder.h"

namespace gr::modclass::dsp {

//! The density that divides the times when a box's signal is on from those when it is off.
float on_threshold(const box& place);

//! Fits its band within the valleys on either side, and measures `on`. It gives the level of the lower valley.
float fit_band(const ladder& spectra, box& place);

//! Fits it once more on a finer rung, if it is long enough for that to be smooth.
void sharpen(const ladder& spectra, box& place);

//! Cuts off a faint lobe that it holds on one side only, which would put its centre out.
void balance(const ladder& spectra, box& place);

//! A line's own rung has long frames. Where it is strong, coarser rungs tell better when it starts or stops.
void sharpen_edge(const ladder& spectra, box& place, bool starts);

//! Moves its end later for as long as its signal goes on, across silences up to its `gap`, or a small share of its
//! length. \return whether a longer silence has been seen.
bool grow_later(const ladder& spectra, box& place);

//! Moves its start earlier in the same way, to `earliest` at most.
void grow_earlier(const ladder& spectra, box& place, int64_t earliest);

//! Moves both its ends inward to where its signal starts and stops.
void trim(const ladder& spectra, box& place);

//! All of these in turn. Where `off` is not known it is 0, and the valleys give it.
//! \return whether anything is left.
bool fit(const ladder& spectra, box& place);

} // namespace gr::modclass::dsp
