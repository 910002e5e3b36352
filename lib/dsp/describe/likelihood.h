// How likely symbols in Gaussian noise are under each constellation, with the carrier unknown.
//
// In polar form the density of a symbol is p(r) (1 + 2 sum over k of a_k(r) cos(k theta)). The radial part needs no
// carrier. The harmonic k is a line in the sequence a_k(r) exp(i k theta), and no other weight makes it as clear.
#pragma once

#include "../vectors.h"

#include <array>

namespace gr::modclass::dsp {

enum constellation : uint8_t { psk4, psk8, qam16, qam32, qam64, qam256, apsk16, apsk32, constellation_count };

//! The lowest harmonic of the angle that is strong in a constellation.
int harmonic_of(constellation points);

//! The radii of symbols at unit power.
class radial_evidence
{
public:
    static constexpr int cells = 64;
    static constexpr int levels = 15;

    //! `snr` is the symbols' signal over their noise, as a ratio.
    radial_evidence(real_view radius, float snr);

    //! The log-likelihood over that of noise alone, at the given SNR.
    float at_given_snr(constellation points) const { return d_fits[points].given; }

    //! The same where echoes and distortion may have added to the noise.
    float at_any_snr(constellation points) const { return d_fits[points].any; }

    //! The likeliest SNR, in decibels, of those that are not above the given one.
    float likeliest_snr_db(constellation points) const;

    //! The weight a_k(r) of each symbol, for the constellation's harmonic.
    reals weights(constellation points) const;

    //! The sum over the symbols of one constellation's weight times another's, for the same harmonic. That is how
    //! high the line made with the first would be if the second was sent.
    float expected_line(constellation weighting, constellation sent) const;

private:
    struct fit {
        float given;
        float any;
        int level;
    };

    indices d_cell_of;
    std::array<float, cells> d_counts{};
    std::array<fit, constellation_count> d_fits{};
};

} // namespace gr::modclass::dsp
