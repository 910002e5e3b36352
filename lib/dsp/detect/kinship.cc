#include "kinship.h"

namespace gr::modclass::dsp {
namespace {

constexpr int line_bins = 6;

//! Changes in amplitude. Two slow signals may rise and fall together by chance, but not at the same moments.
MODCLASS_VECTORISED reals changes(real_view profile)
{
    reals result(profile.size() - 1);
    for (size_t n = 0; n < result.size(); ++n)
        result[n] = std::sqrt(profile[n + 1]) - std::sqrt(profile[n]);
    return result;
}

//! Whether a band starts and stops with some frames, at each end that the waterfall shows.
bool shares_edges(const waterfall& power, interval frames, interval bins)
{
    const int reach = std::max(frames.size() / 24, std::min(frames.size(), 3));
    const interval before = interval{ frames.begin - 1 - reach, frames.begin - 1 } & power.frames();
    const interval after = interval{ frames.end + 1, frames.end + 1 + reach } & power.frames();
    const auto level = [&](interval when) { return power.level(when, bins); };
    const float enough = 1 + std::max(0.6F, 6 / std::sqrt(static_cast<float>(reach) * bins.size()));
    const bool starts = before.size() < 2 || level({ frames.begin, frames.begin + reach }) > enough * level(before);
    const bool stops = after.size() < 2 || level({ frames.end - reach, frames.end }) > enough * level(after);
    return starts && stops && (before.size() >= 2 || after.size() >= 2);
}

interval mirrored(interval bins, float axis)
{
    return { nearest(2 * axis) - bins.end + 1, nearest(2 * axis) - bins.begin + 1 };
}

//! A skirt is under the level that hard keying would give, and has a twin on the signal's other side.
bool is_skirt(const box& weak, const box& strong, const waterfall& power, real_view floor)
{
    const int size = power.bins().size();
    const float distance = std::max(-(weak.bins & strong.bins).size() + strong.bins.size() / 2.0F, 1.0F);
    const float splatter = weak.frames.size() < strong.frames.size() / 4 ? 8 : 1; // At one edge, not on average.
    const float limit = 0.15F * splatter * strong.density * std::max(square(strong.bins.size() / (2 * distance)), 3e-3F);
    if (weak.density > limit)
        return false;
    const interval twin = mirrored(weak.bins, strong.bins.middle()).widened(1);
    const reals spectrum = power.spectrum(weak.frames);
    float excess = 0;
    for (int bin = twin.begin; bin < twin.end; ++bin)
        excess += spectrum[wrap(bin, size)] - floor[wrap(bin, size)];
    return excess > 0.25F * weak.power() || (weak.skirts & strong.skirts).size() >= 0;
}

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
    const interval image = mirrored(strong.skirts, power.bins().size() / 2.0F);
    const bool is_image = weak.power() < strong.power() / 50 && covered(weak.bins, image.widened(1)) > 0.7F;
    return strong.clipped || is_image || is_skirt(weak, strong, power, floor) ||
           (!strong.carried && relate(power, strong.frames, strong.bins, weak.bins).follows);
}

//! Whether two boxes are one transmission: after a fade or a pause, or a bare carrier and then its message.
bool continues(const box& a, const box& b)
{
    const int gap = -(a.frames & b.frames).size();
    if (agreement(a.bins, b.bins) > 0.7F)
        return gap <= std::max({ a.patience, b.patience, 3 });
    const auto [narrow, wide] = std::minmax(a, b, [](const box& x, const box& y) { return x.bins.size() < y.bins.size(); });
    const bool comparable = narrow.power() > wide.power() / 8 && narrow.power() < 8 * wide.power();
    const bool nested = covered(narrow.bins, wide.bins) > (narrow.bins.size() <= line_bins ? 0.5F : 0.9F);
    return gap >= -3 && gap <= std::max(std::min(a.patience, b.patience), 3) && nested && comparable;
}

//! Whether two boxes side by side are the halves of one spectrum, with a dip between them.
bool adjoins(const box& a, const box& b, const waterfall& power)
{
    const interval shared = a.frames & b.frames;
    const bool touches = (a.bins & b.bins).size() >= -std::max(std::min(a.bins.size(), b.bins.size()) / 4, 2);
    const bool comparable = std::min(a.power(), b.power()) > std::max(a.power(), b.power()) / 10;
    if (a.backdrop || (a.carried && b.carried) || !touches || !comparable || 2 * shared.size() < std::min(a.frames.size(), b.frames.size()))
        return false;
    const auto [low, high] = std::minmax(a.bins, b.bins, [](interval x, interval y) { return x.middle() < y.middle(); });
    const interval below = { low.begin, std::min(low.end, high.begin) - 1 };
    const interval above = { std::max(low.end, high.begin) + 1, high.end };
    if (below.size() <= 0 || above.size() <= 0)
        return false;
    const kinship kin = relate(power, shared, below, above);
    return kin.beats_with || kin.alternates;
}

//! A backdrop is the floor, and no signal, where clear signals hold much of its power: they would be extracted with
//! it. Not so if they are a dense train that is as wide as it is, like the symbols of an idle cell.
bool is_floor(const box& backdrop, const std::vector<box>& boxes)
{
    float inside = 0;
    int train = 0;
    float duty = 0;
    for (const box& other : boxes) {
        if (other.backdrop)
            continue;
        const bool is_bump = other.density < 6 * other.noise && covered(backdrop.frames, other.frames) > 0.9F;
        if (!is_bump)
            inside += other.energy() * covered(other.bins, backdrop.bins) * covered(other.frames, backdrop.frames);
        if (agreement(other.bins, backdrop.bins) > 0.6F) {
            ++train;
            duty += covered(backdrop.frames, other.frames);
        }
    }
    const float all = (backdrop.density + backdrop.noise) * backdrop.bins.size() * backdrop.frames.size();
    return (train < 24 || duty < 0.1F) && inside > 0.2F * all;
}

interval widest_of(const box& whole, const box& part)
{
    return part.energy() > whole.energy() / 4 && part.bins.size() > whole.bins.size() ? part.bins : whole.bins;
}

void absorb(box& whole, const box& part, interval bins)
{
    const float energy = whole.energy() + part.energy();
    if (part.frames.end > whole.frames.end)
        whole.patience = std::max(whole.patience, part.patience);
    whole.bins = bins;
    whole.frames = whole.frames | part.frames;
    whole.skirts = whole.skirts | part.skirts;
    whole.density = energy / whole.bins.size() / whole.frames.size();
}

} // namespace

kinship relate(const waterfall& power, interval frames, interval own, interval other)
{
    const interval inner = frames.widened(-1);
    if (inner.size() < 8)
        return { false, false, shares_edges(power, frames, other) };
    const real_view a = power.profile(inner, own);
    const real_view b = power.profile(inner, other);
    const float together = correlation(changes(a), changes(b));
    const float chance = 4.5F / std::sqrt(static_cast<float>(inner.size()));
    const bool beats_with = together > std::max(0.3F, chance);
    return { together < -std::max(0.15F, chance) || correlation(a, b) < -0.8F, beats_with, beats_with || shares_edges(power, frames, other) };
}

std::vector<box> resolve(std::vector<box> boxes, const waterfall& power, real_view floor)
{
    std::stable_sort(boxes.begin(), boxes.end(), [](const box& a, const box& b) { return a.energy() > b.energy(); });
    std::vector<box> kept;
    for (const box& next : boxes) {
        const auto find = [&](auto is_part_of) {
            return std::find_if(kept.begin(), kept.end(), [&](const box& whole) { return whole.backdrop == next.backdrop && is_part_of(whole); });
        };
        if (const auto earlier = find([&](const box& whole) { return continues(whole, next); }); earlier != kept.end())
            absorb(*earlier, next, widest_of(*earlier, next));
        else if (const auto beside = find([&](const box& whole) { return adjoins(whole, next, power); }); beside != kept.end())
            absorb(*beside, next, beside->bins | next.bins);
        else
            kept.push_back(next);
    }
    if (kept.size() < boxes.size()) // A box that has grown may now reach another.
        return resolve(kept, power, floor);

    kept.clear();
    for (const box& next : boxes) {
        const auto explains = [&](const box& strong) { return !strong.backdrop && !(strong.carried && next.carried) && is_product(next, strong, power, floor); };
        if (next.backdrop ? !is_floor(next, boxes) : std::none_of(kept.begin(), kept.end(), explains))
            kept.push_back(next);
    }
    return kept;
}

} // namespace gr::modclass::dsp
