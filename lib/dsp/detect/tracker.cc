#include "tracker.h"

#include "fit.h"
#include "following.h"

#include <utility>

namespace gr::modclass::dsp {
namespace {

constexpr float comparable_power = 0.2F;

//! Whether two bands are one channel, or one lies in the other.
bool shares_channel(passband a, passband b) { return std::max(covered(a, b), covered(b, a)) > 0.5F; }

//! Whether a wider box is more of a track's signal, and not that signal with its neighbours.
bool grows_into(const track& known, const box& wider, float score)
{
    const bool was_at_rest = 2 * known.place.width() < wider.width() && wider.power() < 2 * known.mean_power();
    return wider.width() > 1.25 * known.place.width() &&
           (score > known.score || (score > 0.7F && (was_at_rest || known.is_voice())));
}

//! The mean level of a band, unless a part of the time is far quieter, as between the repeats of a remote.
float level_between_bursts(const rung& scale, period time, const box& place)
{
    const int level = scale.level_for(place.samples_in(measured_cycles));
    const reals rows = scale.profile(scale.rows_in(time, level), level, scale.bins_of(place.band));
    const float overall = scale.level_in(time, place.band);
    return rows.empty() ? overall : std::min(overall, 3 * quantile(rows, 0.15F));
}

//! The level of its band just before or after a box, where that is clearly lower. A passband's or a skirt's is no noise
//! in the judge's sense, but it is what the signal will fall back to.
float level_around(const ladder& spectra, const box& place)
{
    const rung& scale = spectra.time_rung(place);
    const period guarded = place.time.widened(scale.bins());
    const period longer = guarded.widened(place.samples_in(least_review_cycles));
    float lowest = place.on;
    for (const period time : { period{ longer.begin, guarded.begin }, period{ guarded.end, longer.end } })
        if (scale.looks(time) >= 4)
            lowest = std::min(lowest, level_between_bursts(scale, time, place));
    return lowest < 0.7F * place.on ? lowest : 0;
}

//! The pause that the judge expects is a guess, and may reach to the next transmission. So what a box would gain across
//! it has a hearing.
bool is_one_signal(const ladder& spectra, judge& arbiter, const box& place, float score, box joined)
{
    joined.time = joined.time & spectra.window_for(joined);
    if (score < likely || covered(joined.time, place.time) > 0.8F)
        return true;
    joined.on = level_of(spectra, joined);
    return arbiter(spectra, joined).whole > score / 2;
}

//! Cuts off what another track holds. What is left has a hearing, since it may be only the blur of that one's end.
//! \return whether it is a signal.
bool keep_from(const ladder& spectra, judge& arbiter, box& place, int64_t earliest)
{
    const period before = std::exchange(place.time, place.time & period{ earliest, spectra.now() });
    if (place.time.size() <= 0)
        return false;
    if (covered(before, place.time) > 0.8F)
        return true;
    place.on = level_of(spectra, place);
    return place.on > place.off && arbiter(spectra, place).part >= likely;
}

//! Gives a box to the strongest of the tracks in its channel, if that has grown into it, and ends the others.
void widen(const std::vector<track*>& rivals, const box& place, float score, float noise, int64_t long_enough)
{
    track& heir = **std::ranges::max_element(rivals, {}, [](const track* known) { return known->mean_power(); });
    const bool is_brief = 2 * place.time.size() < std::min(heir.place.time.size(), long_enough); // As one pulse is.
    if (heir.has_ended || is_brief || !grows_into(heir, place, score))
        return;
    for (track* other : rivals)
        other->has_ended = other != &heir;
    heir.place = { heir.place.time | period{ heir.place.time.begin, place.time.end }, place.band, place.on, place.off,
                   std::max(place.gap, heir.place.gap) };
    heir.noise = noise;
    heir.score = score;
    heir.unchanged = 0;
}

} // namespace

std::vector<seed> tracker::follow(const ladder& spectra, judge& arbiter, bool in_a_hurry)
{
    std::vector<seed> remains;
    std::erase_if(d_tracks, [&](const track& known) {
        // The finer rungs look further back, and would find its parts again.
        const int64_t in_sight = std::min(100 * known.place.time.size(), 2 * spectra.sizes().history);
        return known.has_ended && known.place.time.end < spectra.window_for(known.place).begin - d_beat - in_sight;
    });
    for (track& known : d_tracks) {
        if (known.has_ended)
            continue;
        extend(spectra, known);
        if (known.has_ended && revive(spectra, arbiter, known))
            extend(spectra, known);
        if (!known.has_ended && !(in_a_hurry && known.is_settled()))
            review(spectra, arbiter, known, d_beat);
        // Whatever is left in its channel had no onset of its own.
        const box after = { { known.place.time.end, spectra.now() }, known.place.band };
        if (known.has_ended && !known.backdrop && after.cycles() > measured_cycles &&
            level_of(spectra, after) > 2 * known.place.off)
            remains.push_back({ after, false });
    }
    return remains;
}

bool tracker::explains(const box& place, bool backdrop) const
{
    return std::ranges::any_of(d_tracks, [&](const track& known) {
        const box& held = known.place;
        if (place.band.end < held.band.begin || held.band.end < place.band.begin)
            return false;
        if (backdrop)
            return agreement(place.band, held.band) > 0.6F && covered(place.time, known.claim().time) > 0.5F;
        if (known.backdrop)
            return agreement(place.band, held.band) > 0.7F && place.on < 1.2F * held.on &&
                   covered(place.time, known.claim().time) > 0.7F;
        const bool is_newcomer =
            place.power() * comparable_power > known.mean_power() && 2 * place.width() < held.width();
        return !is_newcomer && covered(place.band, held.band.widened(held.width() / 12)) > 0.85F &&
               covered(place.time, known.claim().time) > 0.7F;
    });
}

void tracker::admit(const ladder& spectra, judge& arbiter, box place, const opinion& view)
{
    const bool backdrop = view.is_backdrop();
    const box judged = place;
    place.gap = 0;
    if (view.hang < voice_cycles) // A voice is lopsided by nature.
        balance(spectra, place);
    sharpen(spectra, place);
    take_opinion(spectra, place, judged, view);
    const float around = view.may_pause() ? 0 : level_around(spectra, place); // Otherwise that may be more of it.
    const float hidden_floor = around > 2 * place.off && view.whole >= sure ? around : 0;
    const float noise = std::max(place.off, hidden_floor);
    place.off = std::max(place.off, around);
    if (backdrop && view.whole < likely)
        place.off = std::min(place.off, judged.off); // It may be the noise itself, and must not end for that.

    int64_t earliest = 0;
    std::vector<track*> rivals;
    for (track& known : d_tracks) {
        if (!shares_channel(known.place.band, place.band) || known.backdrop != backdrop)
            continue;
        if (known.mean_power() < comparable_power * place.power() && agreement(known.place.band, place.band) < 0.5F)
            continue;
        if (covered(place.time, known.claim().time) > (known.has_ended ? 0.5F : 0.0F))
            rivals.push_back(&known);
        else if (known.place.time.end < place.time.end)
            earliest = std::max(earliest, known.place.time.end);
    }
    if (!rivals.empty()) {
        widen(rivals, place, view.whole, noise, 3 * d_beat);
        return;
    }
    box earlier = place;
    box later = place;
    grow_earlier(spectra, earlier, earliest);
    const bool has_ended = grow_later(spectra, later);
    const bool goes_on = is_one_signal(spectra, arbiter, place, view.whole, later);
    if (is_one_signal(spectra, arbiter, place, view.whole, earlier))
        place = earlier;
    sharpen_edge(spectra, place, true);
    if (!keep_from(spectra, arbiter, place, earliest))
        return;
    track& fresh = d_tracks.emplace_back(track{
        .id = d_next_id++,
        .place = place,
        .backdrop = backdrop,
        .score = view.whole,
        .has_ended = !goes_on,
        .noise = noise,
        .hidden = { hidden_floor, hidden_floor / place.on },
        .measured = place.time.begin,
        .reviewed = place.time.end,
        .confirmed = place.time.end,
    });
    fresh.add(place.on, place.width());
    if (goes_on) {
        fresh.place.time.end = later.time.end;
        settle_end(spectra, fresh, has_ended);
    }
}

} // namespace gr::modclass::dsp
