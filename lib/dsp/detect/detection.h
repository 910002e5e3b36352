#pragma once

#include "../band.h"

#include <cstdint>

namespace gr::modclass::dsp {

//! News of one transmission. Frequencies are in cycles per input sample, and indices count input samples.
struct detection {
    int64_t id = 0;
    bool final = false;
    bool backdrop = false;    //!< It may be the receiver's own passband: only a classifier can tell.
    float score = 0;          //!< The judge's probability that it is one whole signal.
    int64_t sample_start = 0; //!< With sample_count: all of the transmission so far.
    int64_t sample_count = 0;
    band occupied;
    float power = 0;
    float blocker = 0; //!< The power of the strongest signal that is on at the same time.

    samples iq;           //!< Its newest samples; none if it has nothing to add.
    int64_t iq_start = 0; //!< The input sample at which they begin.
    int decimation = 1;
    double shift = 0; //!< The frequency that lies at 0 in them.
    band iq_band;     //!< Where the signal lies in them, in their own units.

    bool carries_on_from(const detection& earlier) const
    {
        return decimation == earlier.decimation && shift == earlier.shift &&
               iq_start == earlier.iq_start + std::ssize(earlier.iq) * decimation;
    }

    //! With the samples of an earlier one before its own, if they carry on from those.
    detection after(const detection& earlier) const
    {
        detection joined = *this;
        if (carries_on_from(earlier)) {
            joined.iq.insert(joined.iq.begin(), earlier.iq.begin(), earlier.iq.end());
            joined.iq_start = earlier.iq_start;
        }
        return joined;
    }
};

} // namespace gr::modclass::dsp
