// What more than one group measures on recovered symbols.
#pragma once

#include "sheet.h"

namespace gr::modclass::dsp {

samples at_unit_power(samples symbols);

samples weighted(sample_view phasors, real_view weights);

//! The unit phasors raised to the powers at which constellations are symmetric.
struct harmonics {
    samples second, fourth, eighth, twelfth, sixteenth;

    explicit harmonics(sample_view phasors);
};

//! From one symbol to the next the carrier hardly moves, however it drifts. The middle one of five
//! stretches speaks for the payload, whatever the preamble is.
void add_steps(sample_view sequence, sheet& features);

//! For each ring of the constellation, how its points gather at 4, 8, 12 and 16 angles.
void add_rings(sample_view symbols, sheet& features);

void add_rails(sample_view symbols, int cells, sheet& features);

//! The levels along the axis of a real constellation: BPSK, PAM, OOK.
void add_axis(samples symbols, float squared_line, sheet& features);

} // namespace gr::modclass::dsp
