#include "fit.h"

#include "humps.h"
#include "onsets.h"

#include <cmath>
#include <optional>

namespace gr::modclass::dsp {
namespace {

constexpr float deepest_pause = 30; // Under the signal, in power. Anything lower is silence, whatever the noise.
constexpr double line_cycles = 300;
constexpr float clear_edge = 10;
constexpr float faint_lobe = 0.05F; // Of the power.
constexpr int most_zooms = 4;
constexpr int rows_at_once = 64;
constexpr int64_t age_over_fade = 20;
constexpr int longest_fade_beats = 10;
constexpr float looks_to_decide = 40; // For a change of the power by a factor of e.

//! The lowest bin between a band's edge and whatever rises beyond it.
int valley(real_view spectrum, int from, int direction, float ratio)
{
    int lowest = from;
    for (int bin = from; bin >= 0 && bin < length(spectrum) && spectrum[bin] <= ratio * spectrum[lowest];
         bin += direction)
        lowest = spectrum[bin] < spectrum[lowest] ? bin : lowest;
    return lowest;
}

//! The mean of a valley's floor: its lowest bin alone would be too low.
float valley_level(real_view spectrum, interval side, int lowest, float ratio)
{
    float total = 0;
    int count = 0;
    for (const float level : side.of(spectrum)) {
        const bool is_floor = level <= ratio * spectrum[lowest];
        total += is_floor ? level : 0;
        count += is_floor ? 1 : 0;
    }
    return total / static_cast<float>(std::max(count, 1));
}

float fit_on_rung(const rung& scale, box& place)
{
    const interval rough = scale.bins_of(place.band);
    const interval around = rough.widened(rough.size() / 2 + 2) & interval{ 0, scale.bins() };
    const reals raw = scale.spectrum(place.time, around);
    if (raw.empty())
        return place.on = 0;
    const float looks = scale.looks(place.time);
    const int blur = looks < 24 && rough.size() > 8 ? 3 : 1;
    const reals spectrum = blur > 1 ? smooth(raw, blur) : raw;
    const float ratio = std::min(significant_ratio(looks * independent_bins(blur)), 5.0F);

    const interval inside = { rough.begin - around.begin, rough.end - around.begin };
    const interval basin = { valley(spectrum, inside.begin, -1, std::max(ratio, 2.0F)),
                             valley(spectrum, inside.end - 1, 1, std::max(ratio, 2.0F)) + 1 };
    const float below = valley_level(spectrum, { basin.begin, inside.begin + 1 }, basin.begin, ratio);
    const float above = valley_level(spectrum, { inside.end - 1, basin.end }, basin.end - 1, ratio);

    // A side that does not fall, as at the edge of the band, has no say. Nor has a valley's own slope: it is no noise.
    const float level = mean(inside.of(spectrum));
    // Where the noise is known, a valley under it is a filter's stopband, and the band's edge over it no valley.
    const auto floor_on = [&](float side, bool is_at_edge) {
        const float noise = std::min(place.off, 0.7F * level);
        return is_at_edge && noise > 0 ? noise : std::max(side, noise);
    };
    interval found = inside;
    for (int pass = 0; pass < 2; ++pass) {
        reals excess(basin.size());
        const int middle = (found.begin + found.end) / 2;
        const auto threshold = [&](float side) {
            return side > 0.75F * level ? 0
                                        : std::max(std::min(edge_threshold(found.of(spectrum), side), 2 * side),
                                                   side + edge_threshold(found.of(spectrum), tiny));
        };
        const float low = threshold(floor_on(below, around.begin + basin.begin <= 1));
        const float high = threshold(floor_on(above, around.begin + basin.end >= scale.bins() - 1));
        for (int bin = basin.begin; bin < basin.end; ++bin)
            excess[bin - basin.begin] = spectrum[bin] - (bin < middle ? low : high);
        found = best_run(excess, 0);
        found = { found.begin + basin.begin, found.end + basin.begin };
    }
    place.band = scale.band_of({ found.begin + around.begin, found.end + around.begin });
    place.on = mean(found.of(raw));
    return std::min(below, above) > 0.75F * level ? 0 : std::min(below, above);
}

//! How many of the levels come before the signal is on, by the greatest likelihood.
int lead_of(real_view levels, float threshold)
{
    int best = 0;
    double running = 0;
    double lowest = 0;
    for (int n = 0; n < length(levels); ++n) {
        running += levels[n] - threshold;
        if (running < lowest) {
            lowest = running;
            best = n + 1;
        }
    }
    return best;
}

//! Where within `time` a signal starts or stops, to the frame.
int64_t change_point(const rung& scale, const box& place, period time, bool starts)
{
    const interval bins = scale.bins_of(place.band);
    for (int level = scale.level_for(time.size() / 8);; --level) {
        const period rows = scale.rows_in(time, level);
        if (rows.size() == 0)
            return starts ? time.begin : time.end;
        reals levels = scale.profile(rows, level, bins);
        if (!starts)
            std::ranges::reverse(levels);
        const int lead = lead_of(levels, on_threshold(place));
        const int64_t row = starts ? rows.begin + lead : rows.end - lead;
        if (level == 0) // A signal that is on in the outermost frame is on from as far as was asked.
            return lead == 0 ? (starts ? time.begin : time.end) : scale.time_of({ row, row }, 0).begin;
        time = time & scale.time_of({ row - 1, row + 1 }, level).widened(lead == 0 ? scale.row_length(level) : 0);
    }
}

//! How long it takes to be sure that a signal has stopped.
int64_t time_to_decide(const box& place)
{
    const float contrast = std::log(std::max(place.on / (place.off + tiny), 1.2F));
    return place.samples_in(looks_to_decide / square(std::min(contrast, 2.0F)));
}

//! Page's cumulative-sum test, outward from a time. It gives the last time at which the signal was on, if there was
//! one, and whether the silence after it has been long enough.
std::pair<std::optional<int64_t>, bool> follow(const rung& scale, const box& place, period within, bool later)
{
    const int64_t silence = std::max(place.gap, time_to_decide(place));
    const int level = scale.level_for(std::max(time_to_decide(place), silence / 3));
    const int64_t size = scale.row_length(level);
    const interval bins = scale.bins_of(place.band);
    const float threshold = on_threshold(place);
    const float per_row = static_cast<float>(size) / static_cast<float>(silence);
    std::optional<int64_t> last_on;
    const int64_t forgotten = later ? scale.kept().begin - within.begin : 0;
    float quiet = static_cast<float>(std::max<int64_t>(forgotten, 0)) / static_cast<float>(silence);
    for (period left = scale.rows_in(within, level); left.size() > 0 && quiet < 1;) {
        const int64_t count = std::min<int64_t>(left.size(), rows_at_once);
        const period rows = later ? period{ left.begin, left.begin + count } : period{ left.end - count, left.end };
        const reals levels = scale.profile(rows, level, bins);
        for (int64_t k = 0; k < count && quiet < 1; ++k) {
            const int64_t index = later ? k : count - 1 - k;
            const float shortfall = (threshold - levels[index]) / (threshold - place.off + tiny);
            quiet = shortfall < -2 ? 0 : std::max(quiet + std::min(shortfall, 1.0F) * per_row, 0.0F);
            last_on = quiet == 0 ? std::optional(rows.begin + index) : last_on;
        }
        left = later ? period{ rows.end, left.end } : period{ left.begin, rows.begin };
    }
    // Nor may a level that hovers at the threshold keep the question open.
    const int64_t last_heard = last_on ? (*last_on + 1) * size : within.begin;
    const bool has_ended =
        quiet >= 1 || (later && std::min(scale.kept().end, within.end) - last_heard > 4 * (silence + size));
    if (!last_on)
        return { std::nullopt, has_ended };
    const period doubt = scale.time_of({ *last_on - (later ? 0 : 2), *last_on + (later ? 3 : 1) }, level) & within;
    return { change_point(scale, place, doubt, !later), has_ended };
}

//! The longer a signal has been on, the longer a fade it is allowed, and the coarser the rows that show it. So it is
//! followed in stages, at a cost that grows with the logarithm of its length.
bool grow(const ladder& spectra, box& place, period bounds, bool later)
{
    const rung* scale = &spectra.time_rung(place);
    while (true) {
        box patient = place;
        patient.gap =
            std::max(place.gap, std::min(place.time.size() / age_over_fade, longest_fade_beats * spectra.sizes().beat));
        const period reach = place.time.widened(age_over_fade * std::max(patient.gap, 2 * time_to_decide(place)));
        const period ahead = later ? period{ place.time.end, reach.end } : period{ reach.begin, place.time.begin };
        const period within = ahead & bounds;
        const auto [edge, has_ended] = follow(*scale, patient, within, later);
        if (edge)
            place.time = place.time | period{ *edge, *edge };
        if (!has_ended && !later && within.begin < scale->kept().begin && scale != &spectra.rungs().back())
            ++scale; // It was on for as long as this rung remembers, and a finer one remembers longer.
        else if (has_ended || place.time == patient.time || within != ahead)
            return has_ended;
    }
}

} // namespace

float on_threshold(const box& place)
{
    const float signal = std::max(place.on - place.off, 0.0F);
    return std::max(dividing_level(signal, std::max(place.off, 1e-6F * place.on + tiny)),
                    place.off + signal / deepest_pause);
}

float fit_band(const ladder& spectra, box& place)
{
    const rung* scale = &spectra.shape_rung(place);
    float valleys = fit_on_rung(*scale, place);
    for (int zoom = 0; zoom < most_zooms && spectra.shape_rung(place).bins() > scale->bins(); ++zoom) {
        scale = &spectra.shape_rung(place);
        valleys = fit_on_rung(*scale, place);
    }
    return valleys;
}

void sharpen(const ladder& spectra, box& place)
{
    const rung& finer = spectra.rung_for(place, 128, 24);
    box sharper = place;
    if (finer.bins() > spectra.shape_rung(place).bins())
        fit_on_rung(finer, sharper);
    if (agreement(sharper.band, place.band) > 0.8F)
        place = sharper;
}

void balance(const ladder& spectra, box& place)
{
    const rung& scale = spectra.shape_rung(place);
    const interval bins = scale.bins_of(place.band);
    const reals spectrum = scale.spectrum(place.time, bins);
    float moment = 0;
    for (int bin = 0; bin < length(spectrum); ++bin)
        moment += (static_cast<float>(bin) + 0.5F) * spectrum[bin];
    const int twice_center = nearest(2 * moment / (sum(spectrum) + tiny));
    const interval even = interval{ twice_center - length(spectrum), twice_center } & interval{ 0, length(spectrum) };
    if (even.size() < 8 || 5 * even.size() > 4 * bins.size() ||
        sum(even.of(spectrum)) < (1 - faint_lobe) * sum(spectrum))
        return;
    place.band = scale.band_of({ bins.begin + even.begin, bins.begin + even.end });
    place.on = mean(even.of(spectrum));
}

void sharpen_edge(const ladder& spectra, box& place, bool starts)
{
    int64_t& edge = starts ? place.time.begin : place.time.end;
    for (const rung* scale = &spectra.time_rung(place);
         scale != spectra.rungs().data() && place.cycles() < line_cycles;) {
        const period doubt = period{ edge, edge }.widened((scale--)->bins()) & period{ 0, spectra.now() };
        if (doubt.begin < scale->kept().begin || place.time.size() < doubt.size())
            return;
        const interval bins = scale->bins_of(place.band.widened(1.0 / scale->bins()));
        const reals levels = scale->profile(scale->rows_in(doubt, 0), 0, bins);
        if (levels.size() < 4)
            return;
        box coarser = { doubt, scale->band_of(bins), starts ? levels.back() : levels.front(),
                        starts ? levels.front() : levels.back() };
        if (coarser.on < clear_edge * coarser.off)
            return;
        coarser.off = std::max(coarser.off, coarser.on / clear_edge);
        edge = change_point(*scale, coarser, doubt, starts);
    }
}

bool grow_later(const ladder& spectra, box& place) { return grow(spectra, place, { 0, spectra.now() }, true); }

void grow_earlier(const ladder& spectra, box& place, int64_t earliest)
{
    grow(spectra, place, { earliest, spectra.now() }, false);
}

void trim(const ladder& spectra, box& place)
{
    const rung& scale = spectra.time_rung(place);
    place.time.begin = change_point(scale, place, place.time, true);
    place.time.end = change_point(scale, place, place.time, false);
}

bool fit(const ladder& spectra, box& place)
{
    const float valleys = fit_band(spectra, place);
    place.off = place.off > 0 ? place.off : valleys;
    if (place.on <= place.off)
        return false;
    const period rough = place.time;
    const period window = spectra.window_for(place);
    place.time = place.time & window;
    if (place.time.size() <= 0)
        return false;
    grow_earlier(spectra, place, window.begin);
    grow_later(spectra, place);
    trim(spectra, place);
    if (place.time.size() <= 0)
        return false;
    if (agreement(place.time, rough) < 0.9F)
        fit_band(spectra, place);
    return place.on > place.off;
}

} // namespace gr::modclass::dsp
