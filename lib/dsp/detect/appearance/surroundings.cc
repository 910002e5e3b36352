// What else is in the band with a box.
#include "portrait.h"

namespace gr::modclass::dsp {
namespace {

//! The strongest bin of a spectrum that lies well clear of the box, and its level.
std::pair<passband, float> strongest_other(const portrait& of, const rung& scale, interval bins, reals spectrum)
{
    const interval own = scale.bins_of(of.across(-0.5, 1.5)).widened(1) & bins;
    if (spectrum.empty())
        return { of.place.band, 0 };
    std::fill_n(spectrum.begin() + (own.begin - bins.begin), std::max(own.size(), 0), 0.0F);
    const int strongest = bins.begin + argmax(spectrum);
    return { scale.band_of({ strongest, strongest + 1 }), maximum(spectrum) };
}

//! Whether the box and another band take turns, as the tones of a wide FSK do. Only frames that barely tell the two
//! apart are short enough to show it.
void add_turns(portrait& of, passband other)
{
    const rung& scale = of.spectra.time_rung({ of.place.time, of.place.band | other });
    const auto in = [&](passband band) {
        const passband middle = passband{ center_of(band), center_of(band) }.widened(0.5 / scale.bins());
        return of.amplitudes(scale, scale.rows_in(of.place.time, 0), 0, scale.bins_of(middle));
    };
    const fluctuation own = in(of.place.band);
    const fluctuation theirs = in(other);
    of.add(own.correlation_with(theirs));
    of.add_log(own.variance(), 1e-3, 10);
    of.add_log(theirs.variance(), 1e-3, 10);
}

} // namespace

//! The floor near and far, the strongest other signal, and how the converter fares.
rivals add_surroundings(portrait& of)
{
    const box wide = { of.place.time, of.across(-7.5, 8.5) & whole_band };
    const rung& near = of.spectra.rung_for(wide, 256, 8);
    const reals beside = near.spectrum(of.place.time, near.bins_of(wide.band));
    const ranking nearby(beside);
    for (const float share : { 0.03F, 0.2F, 0.5F, 0.8F })
        of.add_level(nearby.at(share));
    const auto [neighbour, its_level] = strongest_other(of, near, near.bins_of(wide.band), beside);
    of.add_level(its_level);
    of.add_log(std::abs(center_of(neighbour) - center_of(of.place.band)) / of.place.width(), 0.3, 10);
    add_turns(of, neighbour);

    const rung& far = of.spectra.rung_for({ of.place.time, whole_band }, 256, 3);
    const reals everywhere = far.spectrum(of.place.time, { 0, far.bins() });
    const ranking anywhere(everywhere);
    for (const float share : { 0.03F, 0.2F, 0.5F, 0.8F })
        of.add_level(anywhere.at(share));
    const float total = mean(everywhere) + tiny;
    of.add_log(of.level * of.place.width() / total, 1e-6, 2);
    const ranking earlier(
        far.spectrum({ of.place.time.begin - of.place.time.size(), of.place.time.begin }, { 0, far.bins() }));
    for (const float share : { 0.2F, 0.7F })
        of.add_log(earlier.at(share) > 0 ? anywhere.at(share) / earlier.at(share) : 1, 1e-2, 1e3);

    const auto [blocker, blocker_level] = strongest_other(of, far, { 0, far.bins() }, everywhere);
    add_turns(of, blocker);
    const double apart = std::remainder(center_of(blocker) - center_of(of.place.band), 1.0);
    of.add_level(blocker_level);
    of.add_log(std::abs(apart) / of.place.width(), 0.3, 100);
    for (const int order : { -1, -3, 5, 3, 2 }) { // Where a receiver puts images and harmonics.
        const double miss = std::remainder(order * center_of(blocker) - center_of(of.place.band), 1.0);
        of.add_log(std::abs(miss) / (of.place.width() + std::abs(order) * blocker.size()), 0.2, 5);
    }

    const ranking peaks(of.spectra.peaks(of.place.time));
    const float peak = peaks.at(1) + tiny;
    of.add_log(peak / total, 0.3, 100);
    of.add_log(1 - peaks.at(0.85F) / peak, 1e-3, 1);
    of.add_log(1 - peaks.at(0.4F) / peak, 1e-3, 1);
    return { neighbour, blocker };
}

} // namespace gr::modclass::dsp
