#include "resolve.h"

#include "kinship.h"
#include "products.h"

#include <optional>

namespace gr::modclass::dsp {
namespace {

bool within(float a, float b, float ratio) { return std::min(a, b) * ratio >= std::max(a, b); }

//! A burst in a receiver's narrow passband stands on that passband's noise, and is no part of it.
bool share_a_floor(const box& a, const box& b) { return a.backdrop == b.backdrop && within(a.noise, b.noise, 1000); }

//! Whether two boxes are one transmission: after a fade or a pause, or a bare carrier and then its message.
bool continues(const box& a, const box& b)
{
    const int gap = -(a.frames & b.frames).size();
    // A signal that fades grows no wider. What does is the noise of the receiver's passband.
    const auto is_noise_beside = [](const box& x, const box& y) {
        return 3 * x.density < y.density && x.bins.size() > 1.2F * y.bins.size() + line_bins;
    };
    if (gap >= -3 && std::min(a.frames.size(), b.frames.size()) > 24 &&
        (is_noise_beside(a, b) || is_noise_beside(b, a)) && std::min(a.bins.size(), b.bins.size()) > line_bins)
        return false;
    if (agreement(a.bins, b.bins) > 0.7F)
        return gap <= std::max({ a.patience, b.patience, 3 });
    const auto [narrow, wide] =
        std::minmax(a, b, [](const box& x, const box& y) { return x.bins.size() < y.bins.size(); });
    const bool comparable = within(narrow.power(), wide.power(), 8);
    const bool nested = is_core_of(narrow.bins, wide.bins);
    return gap >= -3 && gap <= std::max(std::min(a.patience, b.patience), 3) && nested && comparable;
}

//! Whether two boxes that touch are parts of one spectrum: its halves about a dip, or its peak and its flanks.
bool adjoins(const box& a, const box& b, const waterfall& power)
{
    const interval shared = a.frames & b.frames;
    const bool touches = (a.bins & b.bins).size() >= -std::max(std::min(a.bins.size(), b.bins.size()) / 4, 2);
    const bool comparable =
        within(a.power(), b.power(), 20) && within(a.density, b.density, 8) && !a.clipped && !b.clipped;
    if (a.backdrop || (a.carried && b.carried) || !touches || !comparable ||
        2 * shared.size() < std::min(a.frames.size(), b.frames.size()))
        return false;
    // Neighbouring bins share their samples, so a gap is left.
    const auto [narrow, wide] = std::minmax(a.bins, b.bins, [](interval x, interval y) { return x.size() < y.size(); });
    const interval below = { wide.begin, std::min(wide.end, narrow.begin - 2) };
    const interval above = { std::max(wide.begin, narrow.end + 2), wide.end };
    if (below.size() <= 0 && above.size() <= 0)
        return true;
    const kinship kin = relate(power, shared, narrow, below.size() > above.size() ? below : above);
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
        if (covered(backdrop.bins, other.bins) > 0.3F) {
            ++train;
            duty += covered(backdrop.frames, other.frames);
        }
    }
    const float all = (backdrop.density + backdrop.noise) * backdrop.bins.size() * backdrop.frames.size();
    return (train < 24 || duty < 0.08F) && inside > 0.2F * all;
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

//! Joins boxes for as long as `joint_bins` gives the band of any two together.
template <typename Rule>
std::vector<box> joined(std::vector<box> boxes, Rule joint_bins)
{
    for (size_t before = boxes.size() + 1; boxes.size() < before;) { // A box that has grown may now reach another.
        before = boxes.size();
        std::stable_sort(boxes.begin(), boxes.end(),
                         [](const box& a, const box& b) { return a.energy() > b.energy(); });
        std::vector<box> kept;
        for (const box& next : boxes) {
            const auto takes = [&](box& whole) {
                const std::optional<interval> bins =
                    share_a_floor(whole, next) ? joint_bins(whole, next) : std::nullopt;
                if (bins)
                    absorb(whole, next, *bins);
                return bins.has_value();
            };
            if (std::none_of(kept.begin(), kept.end(), takes))
                kept.push_back(next);
        }
        boxes = std::move(kept);
    }
    return boxes;
}

} // namespace

std::vector<box> resolve(std::vector<box> boxes, const waterfall& power, real_view floor)
{
    boxes = joined(std::move(boxes), [](const box& a, const box& b) {
        return continues(a, b) ? std::optional(widest_of(a, b)) : std::nullopt;
    });
    std::vector<box> kept;
    for (const box& next : boxes) {
        const auto explains = [&](const box& strong) {
            return !strong.backdrop && !(strong.carried && next.carried) && is_product(next, strong, power, floor) &&
                   !adjoins(strong, next, power);
        };
        if (next.backdrop ? !is_floor(next, boxes) : std::none_of(kept.begin(), kept.end(), explains))
            kept.push_back(next);
    }
    return joined(std::move(kept), [&](const box& a, const box& b) {
        return adjoins(a, b, power) ? std::optional(a.bins | b.bins) : std::nullopt;
    });
}

} // namespace gr::modclass::dsp
