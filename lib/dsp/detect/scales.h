// Every size in the detector that depends on the sample rate.
#pragma once

#include <cstdint>
#include <future>

namespace gr::modclass::dsp {

struct scales {
    //! \param sample_rate 1 if unknown.
    //! \throws std::invalid_argument unless it is positive.
    explicit scales(double sample_rate);

    int64_t samples_in(double seconds) const { return static_cast<int64_t>(seconds * rate); }

    //! How far apart the frames of a rung lie. At high rates the finer rungs leave gaps: their signals are slow.
    int hop_for(int bins) const;

    //! At high rates the transforms are most of the work, and are shared between two threads.
    std::launch launch() const { return overlapped ? std::launch::deferred : std::launch::async; }

    double rate;
    double line_band; //!< The band in which a bare carrier is weighed against the noise, in cycles per sample.
    int coarsest;     //!< The FFT size of the ladder's first rung.
    int finest;       //!< That of its last.
    bool overlapped;  //!< Whether frames overlap by half. That finds weaker signals, at twice the cost.
    int block;        //!< The channeliser's FFT size.
    int slice;        //!< How many samples are transformed at once: a whole number of the channeliser's hops.
    int step;         //!< How many lie between searches: a whole number of slices.
    int64_t
        batch;    //!< How many lie between reports: a whole number of steps. A classifier is quicker with many at once.
    int64_t beat; //!< The unit in which slower work is paced: a twentieth of a second, or less at the highest rates.
    int64_t window;  //!< How far back even the widest signal is looked at.
    int64_t history; //!< How far back samples can still be extracted.
};

} // namespace gr::modclass::dsp
