// How well one value for each symbol falls on evenly spaced levels.
#pragma once

#include "../vectors.h"

namespace gr::modclass::dsp {

struct eye {
    float opening = 0;      //!< 1 where every symbol lies on a level, and about 0 where they lie anywhere.
    int transitions = 0;    //!< From one level to another.
    float shortest_run = 0; //!< In symbols. Over 1, the clock is faster than the signal's own.
    float overlap = 0;      //!< What a pulse leaves on each neighbour, over what it leaves on its own symbol.
    float middle = 0;
    float deviation = 0; //!< From the middle to where a long run of an outer level settles.
    reals isolated;      //!< Each symbol less what its neighbours leave on it, with the levels 1 apart.
};

//! Decides each symbol, and fits the pulse to those decisions, in turn.
//! \param present is 1 for each symbol at which the signal is on, and otherwise 0.
//! \param overlap is a first guess at the eye's.
eye fit_eye(real_view values, real_view present, int levels, float overlap);

} // namespace gr::modclass::dsp
