#pragma once

#include "dc.h"
#include "extractor.h"
#include "proposer.h"
#include "selector.h"
#include "timeline.h"

namespace gr::modclass::dsp {

//! Finds the signals in a stream, and extracts them.
//!
//! It works in steps of a fixed count of samples, so the results do not depend on how the stream is cut into chunks.
class detector
{
public:
    static constexpr double default_wait_seconds = 24;

    //! \param sample_rate 1 if unknown.
    //! \param whole extracts every sample of a signal, with a lead-in and a tail, and not excerpts of a long one.
    //! \param wait_seconds limits how long a signal is watched before the first news of it.
    //! \throws std::invalid_argument unless the rate is positive.
    detector(double sample_rate, bool whole, double wait_seconds = default_wait_seconds, judge arbiter = judge());

    //! Takes the next samples, and returns what the steps that they complete have shown.
    std::vector<detection> push(sample_view chunk);

    //! Leaves the least useful work undone: looking again at signals that are known. New ones are still found.
    void set_hurry(bool in_a_hurry) { d_in_a_hurry = in_a_hurry; }

    //! Passes over samples that there was no time for. Open signals go on across them.
    void skip(int64_t count);

    //! Ends every open signal, as at the end of the input, a gap or a retune. The stream may go on afterwards.
    std::vector<detection> flush();

    //! Goes on from another index of the stream, or at another rate. Call flush() first.
    void restart(int64_t position, double sample_rate);

    //! The index in the stream of the next sample.
    int64_t position() const { return d_timeline.in_stream(taken()) + d_held_zeros; }

    //! A clear signal that starts before this index has been reported.
    int64_t settled() const;

    //! How far `settled()` may lag behind `position()`.
    int64_t longest_lag() const { return longest_wait() + d_sizes.step + 2 * d_sizes.batch + longest_padding(); }

    judge& arbiter() { return d_judge; }

private:
    //! The stages, with what they hold of one capture segment.
    struct stages {
        stages(const scales& sizes, bool whole, int64_t longest_wait);

        backlog input;
        dc_remover dc;
        ladder spectra;
        channeliser stream;
        proposer proposals;
        selector selection;
        tracker tracks;
        extractor extracts;
        int64_t settled = 0;
    };

    int64_t taken() const { return d_stages ? d_stages->input.end() : 0; }
    int64_t longest_wait() const { return std::min(d_sizes.samples_in(d_wait_seconds), d_sizes.history); }
    int64_t longest_padding() const { return 2 * d_sizes.beat; }
    void take(sample_view chunk, std::vector<detection>& news);
    void take_held_zeros(std::vector<detection>& news);
    void advance(stages& all, bool last, std::vector<detection>& news);
    void search(stages& all, bool last);
    void report(stages& all, bool last, std::vector<detection>& news);

    scales d_sizes;
    bool d_whole;
    bool d_in_a_hurry = false;
    double d_wait_seconds;
    int64_t d_zeros = 0;      //!< How many the stream ends with.
    int64_t d_held_zeros = 0; //!< Those that no stage has seen, since they may be padding at the end of the input.
    judge d_judge;
    timeline d_timeline;
    std::optional<stages> d_stages;
};

} // namespace gr::modclass::dsp
