// Feedforward synchronisation. Clocks and carriers both show as lines, once a nonlinearity has removed the data.
#pragma once

#include "../vectors.h"

namespace gr::modclass::dsp {

//! The phase of a line at each sample, in cycles and unwrapped. Unlike a loop, it needs no time to lock.
//! \param reach is how far from `frequency` the line is sought, anew every few spans. 0 seeks nothing.
//! \param span is the base, in samples, of the triangular window over which the phase is averaged.
std::vector<double> track_line(sample_view x, double frequency, double reach, double span);

} // namespace gr::modclass::dsp
