// When a signal is on.
#pragma once

#include "../band.h"

namespace gr::modclass::dsp {

//! The index at which noisy values step up (`rising`) or down through a threshold.
int change_point(real_view values, float threshold, bool rising);

struct activity {
    interval frames;
    int patience; //!< The longest silence, in frames, that was taken as part of the transmission.
};

//! The transmission that is strongest within `hint`, in the power over time of a band of `bins` bins.
activity find_activity(real_view profile, float noise, int bins, interval hint);

} // namespace gr::modclass::dsp
