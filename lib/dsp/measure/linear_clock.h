// The symbol clock of PAM, PSK and QAM, from their cyclostationarity.
#pragma once

#include "../describe/lines.h"

namespace gr::modclass::dsp {

//! The line that the symbols leave in the envelope. Frequencies are in cycles per sample.
line linear_clock(sample_view iq, band occupied);

} // namespace gr::modclass::dsp
