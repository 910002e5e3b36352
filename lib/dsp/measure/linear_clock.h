// The symbol clock of PAM, PSK and QAM, from their cyclostationarity.
#pragma once

#include "../describe/lines.h"

namespace gr::modclass::dsp {

//! The line that the symbols leave in the envelope. Frequencies are in cycles per sample.
line linear_clock(sample_view iq, band occupied);

//! One rail's rate of OQPSK, whose square has a line at twice its carrier less that, and one at twice its carrier plus
//! that.
line offset_clock(sample_view iq, band occupied);

} // namespace gr::modclass::dsp
