#pragma once

#include "judge.h"

namespace gr::modclass::dsp {

//! One transmission, from its start for as long as it has gone on.
struct track {
    int64_t id;
    box place; //!< Its band and levels are those of late.
    bool backdrop;
    float score; //!< The judge's probability that it is one whole signal.
    bool has_ended = false;

    //! Whether the judge took its latest stretch for what it was at first.
    bool is_confirmed() const { return strikes == 0; }

    //! Whether it has shown its full width. A bare line or a voice may yet grow.
    bool is_settled() const { return has_ended || (score >= sure && unchanged >= 1 && place.cycles() > 1000); }

    //! Whether it is of a kind that pauses for long, and whose band changes from word to word.
    bool is_voice() const { return place.gap > place.samples_in(voice_cycles); }

    //! Its place, with the pause that it may be in.
    box claim() const;

    float mean_power() const { return static_cast<float>(sums.energy / sums.samples); }
    float mean_snr() const { return static_cast<float>(sums.energy / (sums.noise * place.width() + tiny)); }
    double mean_center() const { return sums.center / sums.samples; }

    //! Adds the time up to the end of its place to the sums, at a mean density in a band of some width.
    void add(float density, double width);

    float noise = 0; //!< The density under it of late.

    //! A signal that fills a passband hides its noise, which was seen only before it began.
    struct {
        float density = 0;
        float share = 0; //!< Of the signal's, which a change of the gain leaves as it was.
    } hidden;
    struct {
        double samples = 0;
        double energy = 0;
        double noise = 0;
        double center = 0;
    } sums;
    int64_t measured = 0; //!< The end of what the sums hold.
    int64_t reviewed = 0;
    int64_t confirmed = 0;
    bool has_changed = false; //!< In level, since its last review.
    int strikes = 0;
    int unchanged = 0; //!< How many reviews in a row have found it as wide as it was.
};

} // namespace gr::modclass::dsp
