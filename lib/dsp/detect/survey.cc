#include "survey.h"

#include "floor.h"
#include "resolve.h"
#include "search.h"

namespace gr::modclass::dsp {
namespace {

constexpr int checked_frames = 4 * waterfall::group;
constexpr size_t checked_for_clipping = 8192;

bool is_steady(const box& found, const waterfall& power)
{
    return !found.backdrop && found.frames.size() >= power.frames().size() - 1;
}

//! Whether a signal stays on, and near its level, to the very end of the window.
bool persists(const box& known, const waterfall& power)
{
    const auto holds = [&](interval frames) {
        const float excess = power.level(frames & power.frames(), known.bins) - known.noise;
        return excess > 0.2F * known.density && excess < 4 * known.density + known.noise;
    };
    const int end = power.frames().end;
    for (int first = 0; first < end; first += checked_frames)
        if (!holds({ first, first + checked_frames }))
            return false;
    return holds({ end - 2 - 64 / known.bins.size(), end });
}

void mark_clipped(box& found, const waterfall& power, real_view floor, sample_view iq)
{
    if (found.power() <= 2 * sum(floor))
        return;
    const size_t hop = power.bins().size() / 2;
    const size_t count = std::min(found.frames.size() * hop, checked_for_clipping);
    found.clipped = is_clipped(iq.subspan(static_cast<size_t>((found.frames.middle() + 1) * hop) - count / 2, count));
}

} // namespace

std::vector<box> survey::boxes_in(const waterfall& power, sample_view iq, bool afresh)
{
    std::erase_if(d_steady, [&](const box& known) { return afresh || !persists(known, power); });
    std::erase_if(d_covered, [&](const box& piece) {
        const auto holds = [&](const box& whole) {
            return whole.skirts.contains(piece.bins.begin) || whole.skirts.contains(piece.bins.end - 1);
        };
        return afresh ||
               !(std::any_of(d_steady.begin(), d_steady.end(), holds) || (piece.is_product && persists(piece, power)));
    });
    const reals floor = estimate_floor(power);
    if (maximum(floor) <= 2 * tiny)
        return {};

    std::vector<interval> erased;
    for (const box& piece : d_covered)
        erased.push_back(piece.skirts);
    d_unexplained.assign(power, erased, floor);
    std::vector<box> found = search(d_unexplained, floor);
    for (box& each : found) {
        if (each.backdrop) // It was outlined without what stands on it.
            each.density = std::max(power.level(each.frames, each.bins) - each.noise, 0.0F);
        else
            mark_clipped(each, power, floor, iq);
    }

    std::vector<box> all = found;
    for (box& known : d_steady) {
        known.carried = true;
        all.push_back(known);
    }
    all = resolve(all, power, floor);

    for (box& each : all) {
        each.rival = 0;
        for (const box& other : all)
            if (!other.backdrop && covered(each.frames, other.frames) > 0.3F)
                each.rival = std::max(each.rival, other.power());
    }

    const auto steady = [&](const box& each) { return is_steady(each, power); };
    d_steady.clear();
    std::copy_if(all.begin(), all.end(), std::back_inserter(d_steady), steady);
    for (box& piece : found) {
        const auto holds = [&](const box& whole) { return !whole.backdrop && (whole.bins & piece.bins).size() > 0; };
        piece.is_product = std::none_of(all.begin(), all.end(), holds);
        if (steady(piece))
            d_covered.push_back(piece);
    }
    return all;
}

} // namespace gr::modclass::dsp
