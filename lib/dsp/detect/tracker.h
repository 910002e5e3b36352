#pragma once

#include "track.h"

namespace gr::modclass::dsp {

//! Follows transmissions in their channels. At each step it checks only their power; now and then it fits a
//! track's band anew, from where it was, and asks the judge whether a signal is still there.
class tracker
{
public:
    explicit tracker(const scales& sizes) : d_beat(sizes.beat) {}

    //! Brings every track up to the present, and forgets those that ended out of sight.
    //! In a hurry it does not review those that are settled.
    //! \return seeds for what is still there where tracks have just ended.
    std::vector<seed> follow(const ladder& spectra, judge& arbiter, bool in_a_hurry);

    //! Whether a box is only a part of something that is tracked.
    bool explains(const box& place, bool backdrop = false) const;

    //! Starts a track, or widens the one that the box has grown from, as speech grows from a carrier.
    void admit(const ladder& spectra, judge& arbiter, box place, const opinion& view);

    //! With those that have ended of late.
    const std::vector<track>& tracks() const { return d_tracks; }

private:
    int64_t d_beat;
    int64_t d_next_id = 0;
    std::vector<track> d_tracks;
};

} // namespace gr::modclass::dsp
