#include "following.h"

#include "fit.h"
#include "floor.h"

namespace gr::modclass::dsp {
namespace {

constexpr double longest_hang_cycles = 6000;
constexpr double hang_memory = 0.7; // From one review to the next, so that one long guess does not last.
constexpr double most_review_cycles = 1000;
constexpr int most_review_beats = 10;
constexpr int strikes_to_end = 3;
constexpr float doubted = 0.15F;

//! Keeps its power.
void move(box& place, passband band)
{
    place.on = place.off + place.power() / static_cast<float>(band.size());
    place.band = band;
}

//! A band follows a drift, widens readily and narrows slowly, since a voice is narrower in its pauses.
passband blend(passband known, passband seen)
{
    const double ratio = seen.size() / known.size();
    const double width = known.size() * (1 + (ratio - 1) * (ratio > 1 ? 0.6 : 0.1 * ratio * ratio));
    const double trust = 0.7 * std::min(ratio * ratio, 1.0);
    const double center = center_of(known) + trust * (center_of(seen) - center_of(known));
    return passband{ center, center }.widened(width / 2) & whole_band;
}

//! Ends a track whose channel another signal has taken over, where the part that they do not share fell silent.
bool give_way(const ladder& spectra, track& known, const box& recent)
{
    box& place = known.place;
    const double shift = center_of(recent.band) - center_of(place.band);
    const double narrower = std::min(recent.width(), place.width());
    if (known.is_voice() || narrower < 0.6 * std::max(recent.width(), place.width()) || std::abs(shift) < narrower / 4)
        return false;
    box left = place;
    left.time.begin = known.confirmed;
    left.band =
        shift > 0 ? passband{ place.band.begin, recent.band.begin } : passband{ recent.band.end, place.band.end };
    if (left.width() < place.width() / 8)
        return false;
    trim(spectra, left);
    place.time.end = std::max({ left.time.end, known.confirmed, place.time.begin + 1 });
    return known.has_ended = true;
}

//! Adds the stretch since the last measurement to a track's sums, and follows a fade.
void measure(const ladder& spectra, track& known)
{
    box& place = known.place;
    const period fresh = { known.measured, place.time.end };
    if (fresh.size() < place.samples_in(measured_cycles))
        return;
    const rung& scale = spectra.time_rung(place);
    const interval bins = scale.bins_of(place.band);
    const reals spectrum = scale.spectrum(fresh, bins);
    if (spectrum.empty())
        return;
    known.add(mean(spectrum), scale.band_of(bins).size());
    if (const float change = mean(spectrum) / place.on;
        !known.is_voice() && (change < 0.6F || change > 2) && !known.has_changed) {
        known.has_changed = true;
        known.reviewed = std::max(known.reviewed, fresh.end - fresh.size() / 4); // The next review is of what follows.
    }
    const float share = fresh.size() > place.gap ? 0.5F : 0.5F * covered(period{ 0, place.gap }, { 0, fresh.size() });
    const float level = std::max(mean(spectrum), 1.2F * place.off);
    // A backdrop keeps the level of the floor, under whatever comes and goes on it.
    place.on += share * ((known.backdrop && level > 1.1F * place.on ? place.on : level) - place.on);
}

} // namespace

float level_of(const ladder& spectra, const box& place)
{
    return spectra.time_rung(place).level_in(place.time, place.band);
}

void take_opinion(const ladder& spectra, box& place, const box& judged, const opinion& view)
{
    place.off = floor_under(spectra, judged, view.noise);
    const auto remembered = static_cast<int64_t>(hang_memory * static_cast<double>(place.gap));
    place.gap = std::min(std::max(remembered, judged.samples_in(view.hang)), place.samples_in(longest_hang_cycles));
}

void settle_end(const ladder& spectra, track& known, bool has_ended)
{
    known.has_ended = has_ended;
    if (has_ended)
        sharpen_edge(spectra, known.place, false);
    measure(spectra, known);
}

void extend(const ladder& spectra, track& known) { settle_end(spectra, known, grow_later(spectra, known.place)); }

bool revive(const ladder& spectra, judge& arbiter, track& known)
{
    box& place = known.place;
    const int64_t reach = std::max(place.gap, place.samples_in(least_review_cycles));
    box after = { period{ place.time.end + place.samples_in(4), place.time.end + reach } & period{ 0, spectra.now() },
                  place.band };
    if (after.cycles() < 8 || known.backdrop)
        return false;
    after.off = fit_band(spectra, after);
    if (after.off <= 0 || after.on < 2 * after.off || agreement(after.band, place.band) < 0.4F)
        return false;
    const period asked = after.time;
    trim(spectra, after);
    if (covered(asked, after.time) < 0.9F)
        return false;
    const opinion view = arbiter(spectra, after);
    if (view.part < likely)
        return false;
    take_opinion(spectra, place, after, view);
    known.noise = place.off;
    place.on = after.on;
    place.band = blend(place.band, after.band);
    place.time.end = after.time.end;
    return true;
}

void review(const ladder& spectra, judge& arbiter, track& known, int64_t beat)
{
    box& place = known.place;
    const int64_t soonest = std::max(place.samples_in(least_review_cycles), beat);
    const int64_t latest = std::max(place.samples_in(most_review_cycles), most_review_beats * beat);
    const bool is_settled = known.is_confirmed() && !known.backdrop && !known.has_changed;
    if (place.time.end - known.reviewed < (is_settled ? std::clamp(place.time.size() / 2, soonest, latest) : soonest))
        return;
    box recent = place;
    recent.time = period{ known.reviewed, place.time.end } & spectra.window_for(place);
    known.reviewed = place.time.end;
    known.has_changed = false;
    fit_band(spectra, recent);
    if (recent.on <= 0 || (!known.backdrop && give_way(spectra, known, recent)))
        return;
    const opinion view = arbiter(spectra, recent);
    known.unchanged = view.part >= likely && agreement(recent.band, place.band) > 0.8F ? known.unchanged + 1 : 0;
    const float belief = view.part + (known.backdrop ? view.backdrop : 0);
    if (belief >= (known.backdrop ? likely : doubted) &&
        (!known.backdrop || agreement(recent.band, place.band) > 0.6F)) {
        known.strikes = 0;
        known.confirmed = recent.time.begin;
        if (belief >= likely && !known.backdrop) {
            take_opinion(spectra, place, recent, view);
            known.noise = std::max(place.off, std::min(known.hidden.density, known.hidden.share * place.on));
            place.off = std::min(known.noise, 0.8F * place.on);
            move(place, blend(place.band, recent.band));
        }
    } else if (++known.strikes == strikes_to_end) {
        // What is there now is the new floor, so the signal ended where it fell to that.
        box tail = { { known.confirmed, place.time.end }, place.band, 4 * recent.on, recent.on };
        trim(spectra, tail);
        place.time.end = std::max({ tail.time.size() > 0 ? tail.time.end : 0, known.confirmed, place.time.begin + 1 });
        known.has_ended = true;
    }
}

} // namespace gr::modclass::dsp
