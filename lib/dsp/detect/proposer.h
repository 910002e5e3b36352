#pragma once

#include "ladder.h"

namespace gr::modclass::dsp {

//! Points to the rough places of anything that could be a signal: far more than there are, and at every scale.
//!
//! Most come from onsets, so a band in which nothing changes costs little. What was on from the start, or came on
//! slowly, is found by a sweep of each rung's whole window now and then.
class proposer
{
public:
    proposer(const ladder& spectra, const scales& sizes);

    //! Those in what the ladder has gained since the last call. The last call also takes rows that are not complete.
    std::vector<seed> seeds(const ladder& spectra, bool last);

private:
    struct progress {
        std::vector<int64_t> searched; //!< How many rows of each level.
        int64_t next_sweep = 0;
    };

    int64_t d_beat;
    std::vector<progress> d_rungs;
};

} // namespace gr::modclass::dsp
