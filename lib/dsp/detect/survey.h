#pragma once

#include "box.h"
#include "waterfall.h"

namespace gr::modclass::dsp {

//! The boxes in one window after another.
//!
//! A signal that fills a window is likely to fill the next. Between full searches such signals are only
//! checked, so the work on a wide band goes with what changes in it.
class survey
{
public:
    //! `iq` is the samples that `power` was made of. Unless `afresh`, the window must follow the last.
    std::vector<box> boxes_in(const waterfall& power, sample_view iq, bool afresh);

private:
    std::vector<box> d_steady;  //!< As reported.
    std::vector<box> d_covered; //!< As found: the pieces of those, and their products.
    waterfall d_unexplained;
};

} // namespace gr::modclass::dsp
