#include "outline.h"

#include "handover.h"
#include "kinship.h"
#include "span.h"

namespace gr::modclass::dsp {
namespace {

constexpr float skirt_level = 3e-3F; // Of the peak.

//! The spectrum of some frames above its background.
struct relief {
    reals spectrum;
    reals background;
    reals excess; //!< Smoothed enough to tell a valley from noise.
    int blur = 1;

    void subtract(int frames, interval seed);
    interval lobe_at(int peak, interval allowed) const;
    float power(interval bins) const { return sum(bins.of(spectrum)) - sum(bins.of(background)); }
};

void relief::subtract(int frames, interval seed)
{
    const float snr = std::max(power(seed) / sum(seed.of(background)), 0.3F);
    blur = std::min(nearest(24 * square(1 + 1 / snr) / frames), length(spectrum) / 8) | 1;
    reals raw(spectrum.size());
    std::transform(spectrum.begin(), spectrum.end(), background.begin(), raw.begin(), std::minus());
    excess = smooth(raw, blur);
}

//! Outward from a peak, until the noise, the far skirts or the valley before a neighbour.
interval relief::lobe_at(int peak, interval allowed) const
{
    const auto walk = [&](int step) {
        float top = excess[peak];
        int valley = peak;
        for (int bin = peak + step; allowed.contains(bin); bin += step) {
            if (excess[bin] < std::max(skirt_level * top, std::min(0.15F * top, 0.6F * background[bin])))
                return bin;
            if (excess[valley] < top / 6 && excess[bin] + background[bin] > 3 * (excess[valley] + background[valley]))
                return valley;
            top = std::max(top, excess[bin]);
            if (excess[bin] < excess[valley] || excess[bin] > top / 2)
                valley = bin;
        }
        return step < 0 ? allowed.begin : allowed.end - 1;
    };
    return { walk(-1), walk(1) + 1 };
}

//! What a burst rose above: the quieter of the times just before and after it, which may hold spurs
//! and neighbours. With neither in sight, the floor.
reals background_of(const waterfall& power, real_view floor, interval frames, real_view during)
{
    const int reach = std::max(frames.size() / 2, 32);
    reals background(floor.begin(), floor.end());
    reals quieter;
    for (interval side :
         { interval{ frames.begin - 2 - reach, frames.begin - 2 }, { frames.end + 2, frames.end + 2 + reach } }) {
        side = side & power.frames();
        if (side.size() < 6)
            continue;
        const reals spectrum = smooth(power.spectrum(side), (64 / side.size()) | 1);
        if (quieter.empty())
            quieter = spectrum;
        for (size_t bin = 0; bin < spectrum.size(); ++bin)
            quieter[bin] = std::min(quieter[bin], spectrum[bin]);
    }
    for (int first = 0, end = 0; first < length(quieter); first = end + 1) {
        int gone = 0;
        for (end = first; end < length(quieter) && quieter[end] > 2 * floor[end]; ++end)
            gone += during[end] < quieter[end] / 4 ? 1 : 0;
        if (8 * gone <= end - first) // Or it is a neighbour that is not on at this time.
            std::copy(quieter.begin() + first, quieter.begin() + end, background.begin() + first);
    }
    return background;
}

//! The lines of a tone's sidebands are steady, so only their symmetry about the carrier ties them to it.
bool is_sideband(const relief& shape, interval lobe, int carrier)
{
    const interval twin = { 2 * carrier - lobe.end + 1, 2 * carrier - lobe.begin + 1 };
    if (twin.begin < 0 || twin.end > length(shape.excess))
        return false;
    const float balance = shape.power(twin) / shape.power(lobe);
    const float in_carrier = shape.power(interval{ carrier - 1, carrier + 2 } & interval{ 0, length(shape.excess) });
    const float around =
        shape.power(interval{ carrier - line_bins, carrier + line_bins + 1 } & interval{ 0, length(shape.excess) });
    return balance > 0.7F && balance < 1.4F && in_carrier > 0.6F * around && shape.power(lobe) < 0.8F * in_carrier;
}

//! Two tones of FSK are alike: pointed, and narrow beside the distance between them.
bool are_tones(const relief& shape, int one, int other)
{
    const auto width_at = [&](int peak, float share) {
        interval top = { peak, peak + 1 };
        while (top.begin > 0 && shape.excess[top.begin - 1] > share * shape.excess[peak])
            --top.begin;
        while (top.end < length(shape.excess) && shape.excess[top.end] > share * shape.excess[peak])
            ++top.end;
        return top.size();
    };
    const auto is_pointed = [&](int peak) { return width_at(peak, 0.5F) <= 0.5F * width_at(peak, 0.07F) + 3; };
    const auto [narrower, wider] = std::minmax({ width_at(one, 0.25F), width_at(other, 0.25F) });
    return is_pointed(one) && is_pointed(other) && wider <= 2 * narrower + 2 && 3 * wider <= std::abs(one - other) + 6;
}

struct hill {
    interval bins;
    int peak;
};

//! Whether a lobe belongs to the signal that has been gathered so far.
bool is_part(const waterfall& power, const relief& shape, interval frames, hill signal, hill lobe)
{
    const float share = shape.power(lobe.bins) / shape.power(signal.bins);
    const int gap = -(lobe.bins & signal.bins).size();
    const bool is_near = gap <= std::max(signal.bins.size() / 2, 2 * line_bins);
    if (shape.excess[lobe.peak] <= 0.7F * shape.background[lobe.peak] || share <= (is_near ? 0.01F : 0.03F))
        return false;
    const kinship kin = relate(power, frames, signal.bins, lobe.bins);
    if (kin.alternates || (kin.beats_with && (is_near || share > 0.3F)) || is_sideband(shape, lobe.bins, signal.peak))
        return true;
    // Separate signals may well start and stop together, so that alone joins only a minor lobe or a twin tone.
    const bool is_minor = is_near && (share < 0.1F || gap <= 2);
    return kin.follows && (is_minor || (share > 0.2F && are_tones(shape, signal.peak, lobe.peak)));
}

struct lobes {
    interval whole;
    interval core; //!< From peak to peak of the lobes that hold much of the power.
};

//! Adds the lobes on either side that belong to the same signal.
lobes gather_lobes(const waterfall& power, const relief& shape, interval frames, int peak)
{
    interval whole = shape.lobe_at(peak, power.bins());
    interval core = { peak, peak + 1 };
    interval allowed = power.bins();
    for (int tries = 0; tries < 24 && allowed.size() > whole.size(); ++tries) {
        const interval below = { allowed.begin, whole.begin };
        const interval above = { whole.end, allowed.end };
        const bool go_up = below.size() == 0 ||
                           (above.size() > 0 && maximum(above.of(shape.excess)) > maximum(below.of(shape.excess)));
        const interval side = go_up ? above : below;
        const int top = side.begin + argmax(side.of(shape.excess));
        const interval lobe = shape.lobe_at(top, side);
        const float share = shape.power(lobe) / shape.power(whole);
        const bool belongs = is_part(power, shape, frames, { whole, peak }, { lobe, top });
        if (belongs && share > 0.2F)
            core = core | interval{ top, top + 1 };
        if (belongs)
            whole = whole | lobe;
        else if (shape.power(lobe) < 0.01F * shape.power(whole))
            allowed = go_up ? interval{ allowed.begin, whole.end } : interval{ whole.begin, allowed.end };
        else
            allowed = go_up ? interval{ allowed.begin, lobe.begin } : interval{ lobe.end, allowed.end };
    }
    return { whole, core };
}

//! The band of the signal that is strongest in `seed`, over some frames. One that is on for most of the
//! time `may_be_floor` in part.
box measure(const waterfall& power, real_view floor, interval frames, interval seed, bool may_be_floor)
{
    relief shape = { power.spectrum(frames) };
    shape.background = background_of(power, floor, frames, shape.spectrum);
    shape.subtract(frames.size(), seed);
    const int peak = seed.begin + argmax(seed.of(shape.excess));
    lobes parts = gather_lobes(power, shape, frames, peak);
    const interval& skirts = parts.whole;

    // A floor that falls away on both sides of a wide signal is that signal's own lower slopes.
    for (int pass = 0; may_be_floor && pass < 3 && skirts.size() > power.bins().size() / 5; ++pass) {
        const float beside = flank_level(shape.spectrum, skirts);
        if (beside > 0.4F * std::min(shape.background[skirts.begin], shape.background[skirts.end - 1]))
            break;
        for (float& level : shape.background)
            level = std::min(level, beside);
        shape.subtract(frames.size(), seed);
        parts = gather_lobes(power, shape, frames, peak);
    }

    const float noise = quantile(skirts.of(shape.background), 0.5F);
    reals level(skirts.size());
    for (int k = 0; k < skirts.size(); ++k)
        level[k] = shape.spectrum[skirts.begin + k] - shape.background[skirts.begin + k] + noise;
    const interval core = occupied(level, noise, { parts.core.begin - skirts.begin, parts.core.end - skirts.begin });
    const interval bins = { skirts.begin + core.begin, skirts.begin + core.end };
    return { frames, bins, skirts, std::max(shape.power(bins) / bins.size(), 0.0F), noise };
}

//! Measures the band over the signal's time, and the time over its band, in turn until they agree.
box settle(const waterfall& power, real_view floor, interval frames, interval bins)
{
    box found = measure(power, floor, frames, bins, false);
    // Wide packets that are on for most of the time make a floor of their own, which falls away between them.
    const real_view levels = power.profile(power.frames(), found.bins);
    const bool floor_has_gaps = found.bins.size() >= 24 && quantile(levels, 0.03F) < 0.2F * mean(found.bins.of(floor));
    if (floor_has_gaps)
        found = measure(power, floor, frames, bins, true);
    for (int pass = 0; pass < 3; ++pass) {
        const float noise =
            floor_has_gaps ? std::min(found.noise, mean(found.bins.of(floor))) : mean(found.bins.of(floor));
        const activity on =
            find_activity(power.profile(power.frames(), found.bins), noise, found.bins.size(), found.frames);
        const bool settled = on.frames == found.frames;
        const bool is_lasting = on.frames.size() > 0.6F * power.frames().size();
        if (!settled || (pass == 0 && is_lasting && found.skirts.size() > power.bins().size() / 5))
            found = measure(power, floor, on.frames, found.bins, is_lasting || floor_has_gaps);
        found.patience = on.patience;
        if (settled)
            break;
    }
    return found;
}

//! The signal that is strongest in `seed`, kept within some frames.
box settle_within(const waterfall& power, real_view floor, interval frames, interval seed)
{
    const interval bins = measure(power, floor, frames, seed, false).bins;
    const activity on =
        find_activity(power.profile(frames, bins), mean(bins.of(floor)), bins.size(), { 0, frames.size() });
    box found = measure(power, floor, { frames.begin + on.frames.begin, frames.begin + on.frames.end }, bins, false);
    found.patience = on.patience;
    return found;
}

} // namespace

box outline(const waterfall& power, real_view floor, interval frames, interval bins)
{
    const auto share_of_spot = [&](interval part) {
        part = part & frames;
        return part.size() > 0 ? power.level(part, bins) * part.size() : 0;
    };
    box found = settle(power, floor, frames, bins);
    for (int pass = 0; pass < 4; ++pass) {
        const std::optional<int> change = find_handover(power, found);
        if (!change)
            break;
        const interval before = { found.frames.begin, *change };
        const interval after = { *change, found.frames.end };
        found = settle_within(power, floor, share_of_spot(before) > share_of_spot(after) ? before : after, bins);
    }
    return found;
}

} // namespace gr::modclass::dsp
