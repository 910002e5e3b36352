#include "products.h"

#include "kinship.h"

namespace gr::modclass::dsp {
namespace {

interval mirrored(interval bins, float axis)
{
    return { nearest(2 * axis) - bins.end + 1, nearest(2 * axis) - bins.begin + 1 };
}

//! Strong and long enough for its edges to be believed.
bool is_clear(const box& found) { return found.density > 4 * found.noise && found.frames.size() > 24; }

//! A skirt is under the level that hard keying would give, and has a twin on the signal's other side.
bool is_skirt(const box& weak, const box& strong, const waterfall& power, real_view floor)
{
    const int size = power.bins().size();
    const float distance = std::max(-(weak.bins & strong.bins).size() + strong.bins.size() / 2.0F, 1.0F);
    const float splatter = weak.frames.size() < strong.frames.size() / 4 ? 8 : 1; // At one edge, not on average.
    const float limit =
        0.15F * splatter * strong.density * std::max(square(strong.bins.size() / (2 * distance)), 3e-3F);
    if (weak.density > limit)
        return false;
    const interval between = { std::min(weak.bins.end, strong.skirts.end),
                               std::max(weak.bins.begin, strong.skirts.begin) };
    const reals spectrum = power.spectrum(weak.frames);
    if (is_clear(weak) && between.size() > std::max(weak.bins.size() / 3, 3) &&
        quantile(between.of(spectrum), 0.6F) < weak.noise + weak.density / 5)
        return false; // Skirts fall away steadily; this stands apart.
    const interval twin = mirrored(weak.bins, strong.bins.middle()).widened(1);
    float excess = 0;
    for (int bin = twin.begin; bin < twin.end; ++bin)
        excess += spectrum[wrap(bin, size)] - floor[wrap(bin, size)];
    return excess > 0.25F * weak.power() || (weak.skirts & strong.skirts).size() >= 0;
}

//! A receiver's unequal rails mirror a signal about 0 Hz, down to the flicker of each bin.
bool is_image(const box& weak, const box& strong, const waterfall& power)
{
    const int size = power.bins().size();
    if (weak.power() > strong.power() / 50 ||
        covered(weak.bins, mirrored(strong.skirts, size / 2.0F).widened(1)) < 0.7F)
        return false;
    if (!is_clear(weak))
        return true;
    if (strong.bins.size() <= line_bins) // A carrier does not flicker.
        return std::abs(weak.bins.middle() + strong.bins.middle() - size) <= 1;
    const int bin = std::max(weak.bins.begin + argmax(weak.bins.of(power.spectrum(weak.frames))), 1);
    return relate(power, weak.frames, { size - bin, size - bin + 1 }, { bin, bin + 1 }).beats_with;
}

} // namespace

bool is_product(const box& weak, const box& strong, const waterfall& power, real_view floor)
{
    // What is left around a strong signal would be extracted with that signal in it.
    if (covered(strong.bins, weak.bins) > 0.5F && strong.energy() * covered(strong.frames, weak.frames) > weak.energy())
        return true;
    if (covered(weak.frames, strong.frames.widened(3 + strong.frames.size() / 16)) < 0.7F) {
        // A faint product of several packets may be found in one piece.
        const bool spans_it = covered(strong.frames, weak.frames) > 0.8F && weak.power() < strong.power() / 100;
        return spans_it && !strong.carried && relate(power, strong.frames, strong.bins, weak.bins).beats_with;
    }
    if (covered(weak.bins, strong.bins.widened(1)) > 0.7F)
        return weak.density < 4 * strong.density;
    if (weak.power() > strong.power() / 3)
        return false;
    // No transmitter is so clean that what starts with it and is 40 dB down can be put down to another.
    const bool starts_with_it = strong.frames.begin > 0 && std::abs(weak.frames.begin - strong.frames.begin) <= 2;
    if (strong.clipped || (starts_with_it && weak.power() < 1e-4F * strong.power()) || is_image(weak, strong, power))
        return true;
    const bool is_fringe = (weak.bins & strong.bins).size() >= -2 && 2 * weak.bins.size() < strong.bins.size();
    if (is_fringe && weak.density < strong.density / 4)
        return true;
    const bool has_own_edges =
        is_clear(weak) && (weak.frames | strong.frames).size() > (weak.frames & strong.frames).size() + 8;
    if (!has_own_edges && is_skirt(weak, strong, power, floor))
        return true;
    if (strong.carried)
        return false;
    const kinship kin = relate(power, strong.frames, strong.bins, weak.bins);
    return kin.beats_with ||
           (kin.follows && !has_own_edges && (!is_clear(weak) || weak.power() < strong.power() / 300));
}

} // namespace gr::modclass::dsp
