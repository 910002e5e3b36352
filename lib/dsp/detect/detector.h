#pragma once

#include "../stft.h"
#include "tracker.h"
#include "waterfall.h"

namespace gr::modclass::dsp {

//! Finds the signals in a stream, and extracts them.
//!
//! It judges a sliding window at fixed counts of samples, so the results do not depend on how the
//! stream is cut into chunks, and it holds that window and no more.
class detector
{
public:
    //! \param sample_rate sets how long a window is and how often it is judged; 1 if unknown.
    //! \param whole extracts every sample of a long signal, and not an excerpt each tenth of a second.
    //! \throws std::invalid_argument unless the rate is positive.
    detector(double sample_rate, bool whole);

    //! Takes the next samples, and returns what the windows that they complete have shown.
    std::vector<sighting> push(sample_view chunk);

    //! Ends every open signal, as at the end of the input, a gap or a retune. The stream may go on afterwards.
    std::vector<sighting> flush();

    //! Takes effect at once, so flush() first.
    void set_sample_rate(double sample_rate);

    int window_size() const { return length(d_samples); }
    int step() const { return d_step; }

    //! The longest that a burst's first sighting can trail its start, once the first window has filled.
    int longest_delay() const { return 2 * d_step; }

private:
    void judge(bool last, std::vector<sighting>& news);
    void slide();

    bool d_whole;
    int d_step = 0;
    samples d_samples;
    int d_filled = 0;
    int64_t d_start = 0;  //!< The index in the stream of d_samples[0].
    int64_t d_judged = 0; //!< The end of the last window.

    std::optional<stft> d_stft;
    reals d_rows; //!< The spectra of d_samples, as far as they have been made.
    waterfall d_power;
    waterfall d_unexplained;
    tracker d_tracker{ 0 };
};

} // namespace gr::modclass::dsp
