#pragma once

#include "tracker.h"

namespace gr::modclass::dsp {

//! Chooses which proposals become tracks. The judge's favourites suppress those that overlap them, and each waits
//! until enough of it has been seen: briefly if the judge is sure, and otherwise for a whole window.
class selector
{
public:
    //! No box waits for longer than `longest_wait` samples.
    selector(const scales& sizes, int64_t longest_wait);

    //! With `last`, nothing waits.
    void choose(const std::vector<box>& seeds, const ladder& spectra, judge& arbiter, tracker& tracks, bool last);

    //! The start of the earliest box that is still waiting, or `now`.
    int64_t undecided_from(int64_t now) const;

private:
    struct candidate {
        box place;
        opinion view;
        int64_t first_seen; //!< Its start, which may since have left the window.
        int64_t judged_at;

        //! It may be the receiver's passband, which only a classifier can tell from a signal that fills it.
        bool is_backdrop() const { return view.backdrop > 0.1F; }
        float score() const { return view.whole + (is_backdrop() ? view.backdrop : 0); }

        bool is_whole_burst() const
        {
            return place.cycles() > 200 && view.hang < 100 && judged_at > place.time.end + place.samples_in(100);
        }
        bool is_line() const { return place.cycles() < 100 && place.time.size() > 1 << 15; }
        bool has_hope() const { return score() >= 0.1F || (view.part >= 0.9F && (is_line() || place.cycles() > 2000)); }

        //! A box that surely lies on a signal is better than none, even if it may not be all of it.
        bool is_eligible() const { return score() >= 0.5F || view.part >= 0.75F; }
    };

    int64_t ripe_at(const candidate& waiting, const ladder& spectra) const;
    static bool is_overruled(const candidate& waiting, const std::vector<candidate>& better, const tracker& tracks);
    int64_t start_of(const candidate& winner, const ladder& spectra) const;
    void reconsider(const ladder& spectra, judge& arbiter, bool last);
    void add(const std::vector<box>& seeds, const ladder& spectra, judge& arbiter, const tracker& tracks);

    scales d_sizes;
    int64_t d_longest_wait;
    std::vector<candidate> d_waiting;
};

} // namespace gr::modclass::dsp
