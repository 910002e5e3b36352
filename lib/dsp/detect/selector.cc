#include "selector.h"

#include "claims.h"
#include "fit.h"

#include <cmath>
#include <map>

namespace gr::modclass::dsp {
namespace {

constexpr float hopeful = 0.1F;
constexpr float probable = 0.75F;
constexpr float certain = 0.97F;
constexpr double fewest_cycles = 40;     // In less, nothing could be named.
constexpr double fewest_line_cycles = 6; // But a bare line holds few however long it lasts.
constexpr double fewest_resolved_bins = 20;
constexpr float alike = 0.85F;
constexpr float overlapping = 0.3F;
constexpr float far_fainter = 0.05F;
constexpr int64_t overruled_waits = 4; // For so long, what overrules a box may yet fail.

struct wait {
    double cycles; //!< From its start, and within the next two.
    double least_seconds;
    double most_seconds;
    double silent_cycles; //!< From its end, once that has been seen.
};
constexpr wait if_sure = { 400, 0.12, 3, 800 };
constexpr wait if_unsure = { 3000, 0.2, 15, 2000 };

//! Boxes by their centre, to find those like a new one.
class box_index
{
public:
    //! \return false, and adds nothing, if it holds one that is nearly the same.
    bool add(const box& place)
    {
        const passband near = passband{ center_of(place.band), center_of(place.band) }.widened(place.width() / 8);
        for (auto other = d_boxes.lower_bound(near.begin); other != d_boxes.end() && other->first < near.end; ++other)
            if (agreement(place.band, other->second.band) > alike && agreement(place.time, other->second.time) > alike)
                return false;
        d_boxes.emplace(center_of(place.band), place);
        return true;
    }

private:
    std::multimap<double, box> d_boxes;
};

//! How strongly a better box speaks against another; 1 suppresses it. One faint line does not hide the signal that it
//! lies in, but two signals show that the box around them is none.
float objection(const box& better, const box& other)
{
    const float of_better = covered(better.band, other.band) * covered(better.time, other.time);
    const float of_other = covered(other.band, better.band) * covered(other.time, better.time);
    const bool runs_through = covered(better.band, other.band) * covered(other.time, better.time) > 0.7F;
    if (of_other > overlapping)
        return 1;
    if (of_better <= overlapping && !runs_through)
        return 0;
    return better.power() > 0.1F * other.power() ? 1 : 0.5F;
}

float score_of(const candidate& each) { return each.view.whole + (each.view.is_backdrop() ? each.view.backdrop : 0); }

//! A box that surely lies on a signal is better than none, even if it may not be all of it.
bool is_eligible(const candidate& each) { return score_of(each) >= likely || each.view.part >= probable; }

//! A signal has many stretches, and the judge will overrate one of them. So length counts for a little too.
float rank_of(const candidate& each, int64_t window)
{
    return score_of(each) + 0.1F * std::log10(static_cast<float>(std::min(each.place.time.size(), window)));
}

//! Whether it is a packet that the judge has seen the end of, and so cannot turn out to be a part of something more.
bool is_finished_burst(const candidate& each)
{
    return each.view.whole >= certain && !each.view.may_pause() && each.place.cycles() > 2 * pause_cycles &&
           each.judged_at > each.place.time.end + each.place.samples_in(pause_cycles);
}

//! Whether a box may be a sidelobe of a track: on its edge, or beside it and far fainter.
bool may_be_part_of(const box& place, const track& known)
{
    const double reach = place.power() < far_fainter * known.mean_power() ? 2 : 0.5;
    return !known.backdrop && place.power() < known.mean_power() &&
           covered(place.time, known.claim().time) > overlapping &&
           covered(place.band, known.place.band.widened(reach * known.place.width())) > 0.5F;
}

bool is_overruled(const candidate& waiting, const std::vector<candidate>& better, const tracker& tracks)
{
    const bool is_backdrop = waiting.view.is_backdrop();
    float of_boxes = 0;
    for (const candidate& winner : better)
        of_boxes += winner.view.is_backdrop() == is_backdrop ? objection(winner.place, waiting.place) : 0;
    float of_tracks = 0;
    for (const track& known : tracks.tracks()) {
        if (score_of(waiting) < probable && may_be_part_of(waiting.place, known))
            return true;
        // One track may grow into it, which is for the tracker to say. Two cannot.
        if (!known.backdrop && !is_backdrop && !known.is_voice() && known.score > std::min(score_of(waiting), sure))
            of_tracks += std::min(objection(known.place, waiting.place), 0.5F);
    }
    return std::max(of_boxes, of_tracks) >= 1;
}

} // namespace

selector::selector(const scales& sizes, int64_t longest_wait) : d_sizes(sizes), d_longest_wait(longest_wait) {}

int64_t selector::ripe_at(const candidate& waiting, const ladder& spectra) const
{
    const box& place = waiting.place;
    const wait& rule = score_of(waiting) >= sure ? if_sure : if_unsure;
    const rung& scale = spectra.time_rung(place);
    const int64_t in_sight = scale.rows(0).begin == 0 ? d_sizes.history : scale.kept().size();
    // Samples must not be lost for waiting; but at high rates a narrow signal takes longer than that to resolve.
    const bool is_unresolved = !d_sizes.overlapped && place.width() * d_sizes.finest < fewest_resolved_bins;
    const int64_t most = is_unresolved ? d_sizes.samples_in(1) : std::min(in_sight, d_sizes.history / 2) - d_sizes.step;
    const int64_t limit =
        waiting.first_seen + std::min({ most, d_longest_wait, d_sizes.samples_in(rule.most_seconds) });
    const int64_t pause = place.samples_in(waiting.view.hang) + int64_t{ 2 } * scale.bins();
    if (waiting.judged_at > place.time.end + pause)
        return std::min(limit, place.time.end + std::max(place.samples_in(rule.silent_cycles), pause));
    return std::min(limit, waiting.first_seen +
                               std::max(place.samples_in(rule.cycles), d_sizes.samples_in(rule.least_seconds)));
}

void selector::reconsider(const ladder& spectra, judge& arbiter, bool last)
{
    const int64_t now = spectra.now();
    box_index known;
    std::erase_if(d_waiting, [&](candidate& waiting) {
        const int64_t age = waiting.judged_at - waiting.first_seen;
        const int64_t ripe = ripe_at(waiting, spectra);
        const bool is_due = waiting.judged_at < ripe && ripe <= now;
        if (!last && !is_due && now < waiting.judged_at + age)
            return false;
        if (!fit(spectra, waiting.place) || !known.add(waiting.place))
            return true;
        waiting.view = arbiter(spectra, waiting.place);
        waiting.judged_at = now;
        return score_of(waiting) < hopeful;
    });
}

void selector::add(const std::vector<seed>& seeds, const ladder& spectra, judge& arbiter, const tracker& tracks)
{
    box_index known;
    for (const candidate& waiting : d_waiting)
        known.add(waiting.place);
    const int64_t now = spectra.now();
    claims claimed;
    const auto claim = [&](const candidate& each) {
        if (each.view.whole >= probable)
            claimed.add(each.place, is_finished_burst(each));
    };
    for (const candidate& waiting : d_waiting)
        claim(waiting);
    for (const track& each : tracks.tracks())
        if (!each.backdrop && each.score >= probable)
            claimed.add(each.claim(), each.is_settled());
    const auto holds_enough = [&](const box& place) {
        return place.cycles() >=
               (place.time.size() < std::min<int64_t>(d_sizes.beat, now / 4) ? fewest_cycles : fewest_line_cycles);
    };
    for (seed each : seeds) {
        box& place = each.place;
        // What a sweep finds within a box may be a signal that it was too coarse to show, and so has a hearing.
        const auto is_explained = [&] { return claimed.explain(place, !each.is_onset) || tracks.explains(place); };
        if (is_explained() || !fit(spectra, place) || !holds_enough(place) || !known.add(place) || is_explained())
            continue;
        const candidate fresh = { place, arbiter(spectra, place), place.time.begin, spectra.now() };
        if (score_of(fresh) >= hopeful)
            d_waiting.push_back(fresh);
        claim(fresh);
    }
}

void selector::choose(const std::vector<seed>& seeds, const ladder& spectra, judge& arbiter, tracker& tracks, bool last)
{
    const int64_t now = spectra.now();
    reconsider(spectra, arbiter, last);
    add(seeds, spectra, arbiter, tracks);
    std::ranges::stable_sort(d_waiting, std::greater{},
                             [&](const candidate& each) { return rank_of(each, d_sizes.window); });

    std::vector<candidate> winners;
    std::vector<candidate> still_waiting;
    for (const candidate& each : d_waiting) {
        if (tracks.explains(each.place, each.view.is_backdrop()))
            continue;
        const int64_t ripe = ripe_at(each, spectra);
        bool is_decided = last || (ripe <= now && each.judged_at == now);
        if (is_eligible(each) && is_overruled(each, winners, tracks)) {
            is_decided = last || now - ripe > overruled_waits * (ripe - each.first_seen);
        } else if (is_eligible(each)) {
            winners.push_back(each);
            if (is_decided)
                tracks.admit(spectra, arbiter, each.place, each.view);
        }
        if (!is_decided)
            still_waiting.push_back(each);
    }
    d_waiting = std::move(still_waiting);
}

int64_t selector::undecided_from(int64_t now) const
{
    for (const candidate& waiting : d_waiting)
        now = is_eligible(waiting) ? std::min(now, waiting.first_seen) : now;
    return now;
}

} // namespace gr::modclass::dsp
