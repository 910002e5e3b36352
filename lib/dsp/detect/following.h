// Bringing one track up to the present.
#pragma once

#include "track.h"

namespace gr::modclass::dsp {

constexpr double measured_cycles = 64;
constexpr double least_review_cycles = 300;

float level_of(const ladder& spectra, const box& place);

//! Gives a place the floor and the pause that follow from the judge's view of a box.
void take_opinion(const ladder& spectra, box& place, const box& judged, const opinion& view);

//! Measures a track up to the end that it has just been given.
void settle_end(const ladder& spectra, track& known, bool has_ended);

//! Moves its end later for as long as its power lasts.
void extend(const ladder& spectra, track& known);

//! A step of the gain, or a quick drift, looks like the end of a signal until its band is fitted again.
//! \return whether it goes on.
bool revive(const ladder& spectra, judge& arbiter, track& known);

//! Where that is due, fits its band anew and asks the judge whether a signal is still there.
void review(const ladder& spectra, judge& arbiter, track& known, int64_t beat);

} // namespace gr::modclass::dsp
