#pragma once

#include "tracker.h"

namespace gr::modclass::dsp {

//! A box that the judge has some hope of.
struct candidate {
    box place;
    opinion view;
    int64_t first_seen; //!< Its start, which may since have left the window.
    int64_t judged_at;
};

//! Chooses which proposals become tracks. The judge's favourites suppress those that overlap them, and each waits
//! until enough of it has been seen: briefly if the judge is sure, and otherwise for a whole window.
class selector
{
public:
    //! No box waits for longer than `longest_wait` samples.
    selector(const scales& sizes, int64_t longest_wait);

    //! With `last`, nothing waits.
    void choose(const std::vector<seed>& seeds, const ladder& spectra, judge& arbiter, tracker& tracks, bool last);

    //! The start of the earliest box that is still waiting, or `now`.
    int64_t undecided_from(int64_t now) const;

private:
    int64_t ripe_at(const candidate& waiting, const ladder& spectra) const;
    void reconsider(const ladder& spectra, judge& arbiter, bool last);
    void add(const std::vector<seed>& seeds, const ladder& spectra, judge& arbiter, const tracker& tracks);

    scales d_sizes;
    int64_t d_longest_wait;
    std::vector<candidate> d_waiting;
};

} // namespace gr::modclass::dsp
