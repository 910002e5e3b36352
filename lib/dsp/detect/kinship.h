// Which parts of a waterfall come from one transmitter.
#pragma once

#include "waterfall.h"

namespace gr::modclass::dsp {

//! How the power in two bands moves over the time of a signal that is in the first.
struct kinship {
    bool alternates; //!< One is on while the other is off: the tones of FSK, the parts of a sweep.
    bool beats_with; //!< They rise and fall together, which chance does not do.
    bool follows;    //!< That, or they start and stop together: sidebands, images.
};

kinship relate(const waterfall& power, interval frames, interval own, interval other);

} // namespace gr::modclass::dsp
