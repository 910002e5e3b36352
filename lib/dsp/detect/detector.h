#pragma once

#include "../stft.h"
#include "survey.h"
#include "tracker.h"

namespace gr::modclass::dsp {

//! Finds the signals in a stream, and extracts them.
//!
//! It judges a sliding window at fixed counts of samples, so the results do not depend on how the
//! stream is cut into chunks, and it holds that window and no more.
class detector
{
public:
    static constexpr double default_window_seconds = 24;

    //! \param sample_rate sets how long a window is and how often it is judged; 1 if unknown.
    //! \param whole extracts every sample of a long signal, and not an excerpt each tenth of a second.
    //! \param window_seconds limits the window, and so the wait for the first news, at low rates.
    //! \throws std::invalid_argument unless the rate is positive.
    detector(double sample_rate, bool whole, double window_seconds = default_window_seconds);

    //! Takes the next samples, and returns what the windows that they complete have shown.
    std::vector<sighting> push(sample_view chunk);

    //! Ends every open signal, as at the end of the input, a gap or a retune. The stream may go on afterwards.
    std::vector<sighting> flush();

    //! Goes on from another index of the stream, or at another rate. Call flush() first.
    void restart(int64_t position, double sample_rate);

    //! The index in the stream of the next sample.
    int64_t position() const { return d_start + d_filled; }

    //! A clear signal that starts before this index has been reported.
    int64_t settled() const { return d_filled == 0 ? d_start : std::max(d_judged - d_step - d_step / 8, d_start); }

    int window_size() const { return length(d_samples); }
    int step() const { return d_step; }

private:
    void judge(bool last, std::vector<sighting>& news);
    void slide();

    bool d_whole;
    double d_window_seconds;
    int d_step = 0;
    samples d_samples;
    int d_filled = 0;
    int64_t d_start = 0;    //!< The index in the stream of d_samples[0].
    int64_t d_judged = 0;   //!< The end of the last window.
    int64_t d_searched = 0; //!< The end of the last that was searched in full.
    int64_t d_revisit = 0;

    std::optional<stft> d_stft;
    waterfall d_power; //!< The spectra of d_samples, as far as they have been made.
    survey d_survey;
    tracker d_tracker{ 0 };
};

} // namespace gr::modclass::dsp
